use crate::run::{run, run_args};

const TOUR: &str = "1 4 7 10\n12 9 2 5\n3 6 11 8\n";

fn title(options: &str, input: &str) -> String {
    let svg = run(&format!("draw --format svg {options}"), input).answer();
    svg.split_once("<title>").unwrap().1.split_once("</title>").unwrap().0.into()
}

#[test]
fn the_extension_names_the_format() {
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in [("a.svg", &b"<svg"[..]), ("a.PNG", b"\x89PNG"), ("a.gif", b"GIF89a")] {
        let file = folder.path().join(name);
        for input in [TOUR, "1 _\n_ 4"] {
            assert_eq!(run_args(&["draw", "-o", file.to_str().unwrap()], input).answer(), "");
            assert!(std::fs::read(&file).unwrap().starts_with(start));
        }
    }
}

#[test]
fn it_tells_tours_from_puzzles() {
    assert_eq!(title("", TOUR), "open knight tour of 3×4");
    assert_eq!(title("", "Mine\n0 3 6 9\n11 8 1 4\n2 5 10 7"), "open knight tour of 3×4");
    assert_eq!(title("", &format!("{TOUR}\n{TOUR}")), "2 tours");
    assert_eq!(title("", "1 2\n3 4"), "closed king tour of 2×2");
    for puzzle in
        ["1 _ 3", "1 . .\n. . .", "1 0 0\n0 0 6", "_ _\n_ _", "{\"puzzle\":\"1 - -\",\"solution\":\"1 2 3\"}"]
    {
        assert_eq!(title("", puzzle), "tour puzzle", "{puzzle}");
    }
    assert_eq!(title("", "moves: king\n1 _\n_ 4\n\nmoves: king\n1 4\n_ _\n"), "tour puzzles");
}

#[test]
fn in_a_pipe_it_draws_in_text_without_colour() {
    let drawing = run("draw", TOUR).answer();
    assert!(drawing.contains("(1)") && drawing.contains("[12]") && !drawing.contains('\x1b'), "{drawing}");
    let page = "┌────┬────┐\n│  1 │    │\n├────┼────┤\n│▒▒▒▒│  3 │\n└────┴────┘\n\
                fill in 1 to 3. each number is\none king move from the next.\n";
    assert_eq!(run("draw --moves king", "1 _\n# 3").answer(), page);
}

#[test]
fn what_cannot_be_drawn_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.png");
    let draw = |input: &str| run_args(&["draw", "-o", file.to_str().unwrap()], input);
    draw("1 3 2 4").fails(2, "illegal move");
    draw("0 2 1 3").fails(2, "illegal move");
    draw("").fails(2, "neither a tour");
    draw(&"_ ".repeat(7501)).fails(2, "too large to draw");
    draw(&"1\n\n".repeat(5001)).fails(2, "too many to draw");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    run("draw --json", TOUR).fails(2, "svg, png, gif");
    run("draw --moves knight", "1 2\n3 4").fails(2, "illegal move");
}
