pub fn run(_long: bool) {}
