//! No bytes make the tour reader or the checker panic or outgrow their budget.

#![no_main]

use std::sync::LazyLock;

use gridwalk::read::{self, BoardOptions};
use gridwalk::{Budget, tour};

static BUDGET: LazyLock<Budget> = LazyLock::new(|| Budget::new().with_threads(1).with_max_memory(16 << 20));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(claims) = read::tours(bytes, &BoardOptions::new(), &BUDGET) else { return };
    for claim in claims.map_while(Result::ok) {
        let problem = claim.setup().and_then(tour::Setup::build);
        if let Ok(check) = problem.and_then(|problem| tour::verify(&claim, &problem, &BUDGET)) {
            assert!(check.to_json().contains("\"valid\"") && check.to_string().contains("valid"));
        }
    }
});
