use crate::run::run;

#[test]
fn list_tour_and_count_take_a_board_file() {
    let ring = "s _ _\n_ # _\n_ _ _\n";
    let tours = "1 4 7 \n6 # 2 \n3 8 5 \n\n1 6 3 \n4 # 8 \n7 2 5 \n\n";
    assert_eq!(run("list -", ring).answer(), tours);
    assert_eq!(run("count -", ring).answer(), "2\n");
    assert_eq!(run("tour - --to 2,1", ring).answer(), tours[..tours.len() / 2]);
}

#[test]
fn a_file_is_read_in_any_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my board.csv");
    let utf16: Vec<u8> =
        "\u{feff}moves: king,\r\n1,\r\n,\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(&file, utf16).unwrap();
    assert_eq!(crate::run::run_args(&["count", file.to_str().unwrap()], "").answer(), "6\n");
}

#[test]
fn standard_error_says_how_marks_were_read() {
    let result = run("count -", "sxx\nx.x\nxxx\n");
    assert!(result.stderr.contains("\".\" as a hole") && result.stderr.contains("\"x\" as an open cell"));
    assert_eq!(result.answer(), "2\n");
    assert_eq!(run("count -", "1 _ _\n_ # _\n_ _ _\n").stderr, "");
}

#[test]
fn what_is_ambiguous_needs_an_option() {
    let board = "1 . .\n. x .\n. . .\n";
    run("count -", board).fails(2, "--open");
    assert_eq!(run("count - --hole x", board).answer(), "2\n");
    assert_eq!(run("count - --open x", board).answer(), "0\n");
    run("count - --open x --hole x", board).fails(2, "both open and a hole");
    let sized = "3 2\n_ 1\n_ _\n_ _\n";
    run("count -", sized).fails(2, "--header");
    assert_eq!(run("count - --moves wazir --header size", sized).answer(), "3\n");
}

#[test]
fn rule_lines_are_obeyed_and_cannot_be_overruled() {
    let board = "moves: wazir\nclosed: yes\n_ _ _\n_ _ _\n";
    assert_eq!(run("count -", board).answer(), "2\n");
    assert_eq!(run("count - --moves 0,1 --closed", board).answer(), "2\n");
    run("count - --moves king", board).fails(2, "conflicts");
    run("count - --closed", board.replace("yes", "no")).fails(2, "conflicts");
}

#[test]
fn bad_boards_are_bad_input() {
    run("count -", "1 _\n_ 1").fails(2, "standard input: line 2: step 1 is repeated");
    run("count -", "1 _\n_ 5").fails(2, "larger than the board");
    run("count no-such-board.txt", "").fails(2, "no such file");
    run("count 0", "").fails(2, "no cells");
}
