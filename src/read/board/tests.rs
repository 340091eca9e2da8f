use super::*;
use crate::read::Header;
use crate::tour::{Problem, mixes};
use crate::write::{self, Format};
use crate::{Budget, Cell, ErrorKind, GaveUp, Moves};

/// The board in its plainest form, with `/` between rows.
fn shown(file: BoardFile) -> String {
    let problem = file.into_setup().build().unwrap();
    let board = problem.board();
    let mark = |cell: Cell| match problem.pins().iter().find(|pin| pin.1 == cell) {
        Some((step, _)) => step.to_string(),
        None => if board.contains(cell) { "_" } else { "#" }.into(),
    };
    let row = |row| (0..board.cols()).map(|col| mark(Cell::new(row, col))).collect::<Vec<_>>().join(" ");
    (0..board.rows()).map(row).collect::<Vec<_>>().join("/")
}

#[track_caller]
fn read_with(text: &str, options: &BoardOptions) -> String {
    shown(board(text.as_bytes(), options).unwrap_or_else(|error| panic!("{error}\n{text}")))
}

#[track_caller]
fn all_read_as(expected: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(read_with(text, &BoardOptions::new()), expected, "\n{text}");
    }
}

#[test]
fn every_layout_gives_the_same_board() {
    all_read_as(
        "1 _ _ #/_ # _ _/_ _ 10 _",
        &[
            "1 _ _ #\n_ # _ _\n_ _ 10 _\n",
            "1 _ _ #\r\n_ # _ _\r\n_ _ 10 _",
            "\u{feff}1 _ _ #\r_ # _ _\r_ _ 10 _\r",
            "\n\n 01 __ __ **\n __ ** __ __\n __ __ 10 __\n\n",
            "s 0 0 -1\n0 -1 0 0\n0 0 10 0",
            "3 4\n1 - - .\n- . - -\n- - 10 -",
            "4x3\n\n1 - - x\n- x - -\n- - 10 -",
            "1 . . #\n. # . .\n. . 10 .",
            " 1  _  _\n _     _  _\n _  _ 10  _",
            "1  _  _\n_     _  _\n_  _  10 _",
            "1 _  _\n_    _ _\n_ _ 10 _",
            "1__#\n_#__\n__10_",
            "1,,,#\n,#,,\n,,10,",
            "3,4,,\n1,,,#\n,#\n,,10",
            "1;_;_;#;\n_;#;_;_;\n_;_;10;_;\n;;;;",
            "\"1\",\"\",\"\",\"#\"\n\"\",\"#\",\"\",\"\"\n\"\",\"\",\"10.0\",\"\"",
            "1\t\t\t#\n\t#\t\t\n\t\t10\t",
            "\t1 _ _ #\n\t_ # _ _\n\t_ _ 10 _",
            ",A,B,C,D\n1,1,,,#\n2,,#,,\n3,,,10,",
            ",0,1,2,3\n0,1,,,#\n1,,#,,\n2,,,10,",
            "0,1,2,3\n1.0,,,#\n,#,,\n,,10.0,",
            "board = [\n  [1, 0, 0, -1],\n  [0, -1, 0, 0],\n  [0, 0, 10, 0],\n]",
            "int board[3][4] = {\n  {1, 0, 0, -1},\n  {0, -1, 0, 0},\n  {0, 0, 10, 0}\n};",
            "3 4\n[1, 0, 0, -1]\n[0, -1, 0, 0]\n[0, 0, 10, 0]",
            "[ 1][  ][  ][ #]\n[  ][ #][  ][  ]\n[  ][  ][10][  ]",
            "[\"1__#\", \"_#__\", \"__10_\"]",
            "1,?,?,#\n?,#,?,?\n?,?,10,?",
            "id,west,mid,east,far\n1,1,,,#\n2,,#,,\n3,,,10,",
            ",0,1,2,3,\n0,1,.,.,#,\n1,.,#,.,.,\n2,.,.,10,.,",
            "Link: https://example.org/a-b\n1 _ _ #\n_ # _ _\n_ _ 10 _",
            "[[1,0,0,-1],[0,null,0,0],[0,0,10,0]]",
            "board = [[1, 0, 0, -1],\n  [0, -1, 0, 0],\n  [0, 0, 10, 0]]",
            "+--+--+--+--+\n| 1|  |  |##|\n+--+--+--+--+\n|  |##|  |  |\n+--+--+--+--+\n|  |  |10|  |\n+--+--+--+--+",
            "┌──┬──┬──┬──┐\n│ 1│  │  │ #│\n│  │ #│  │  │\n│  │  │10│  │\n└──┴──┴──┴──┘",
            "| 1 | - | - | # |\n|---|---|---|---|\n| - | # | - | - |\n| - | - | 10 | - |",
            " -----------\n3| 1 _  _ # |\n2| _ #  _ _ |\n1| _ _ 10 _ |\n -----------\n   1 2  3 4",
            "3 1 _ _ #\n2 _ # _ _\n1 _ _ 10 _\n  a b c d",
            "Puzzle 7\n# made on Monday\n1 _ _ #\n\n_ # _ _\n\n_ _ 10 _\nGood luck!",
            "1\u{a0}_\u{a0}_\u{a0}#\n_ # _ _\n_ _ 10 _",
            "{\"puzzle\": \"3 4\\n1 - - #\\n- # - -\\n- - 10 -\"}",
        ],
    );
}

#[test]
fn a_rule_holds_without_its_colon() {
    for rules in ["moves king\nclosed yes", "Moves,king\nclosed,yes"] {
        let file = board(format!("{rules}\n1,_\n_,4").as_bytes(), &BoardOptions::new()).unwrap();
        let problem = file.into_setup().build().unwrap();
        assert!(*problem.moves() == Moves::king() && problem.is_closed(), "{rules}");
    }
}

#[test]
fn blanks_are_holes_even_in_rows_of_equal_length() {
    all_read_as(
        "# _ _/_ # _/1 _ #",
        &["  _ _\n_   _\n1 _", " xx\nx x\nsx", ".xx\nx.x\nsx.", "  0 0 \n0   0\n1 0"],
    );
    all_read_as("_ _ #/# _ 1", &["+--+--+\n|  |  |\n+--+--+--+\n   |  | 1|\n   +--+--+"]);
    all_read_as(
        "_ _ _/_ _ _",
        &[" _ _ _\n_ _ _", "---\n---", "+---+\n|___|\n|___|\n+---+", ",,\n,,", "000\n000"],
    );
}

#[test]
fn thin_boards_keep_their_shape() {
    all_read_as(
        "1/_/_/_/_/_/_/_/_/10",
        &["1\n_\n_\n_\n_\n_\n_\n_\n_\n10", " 1\n _\n _\n _\n _\n _\n _\n _\n _\n10"],
    );
    all_read_as("1 _ 3", &["1 _ 3", "1_3", "1,,3"]);
    all_read_as("1", &["1"]);
    all_read_as("3 2/_ 1/_ _/_ _", &["moves: king\n3 2\n_ 1\n_ _\n_ _"]);
    all_read_as("1 2 3/_ _ _/_ _ _", &["1 2 3\n. . .\n. . .", "1,2,3\n,,\n,,"]);
}

#[test]
fn a_size_is_told_from_the_cells_in_every_layout() {
    all_read_as(
        "1 _ _/_ _ 6",
        &[
            "2,3\n1__\n__6",
            "2,3\n1 x x\nx x 6",
            " 2 x 3\n1 _ _\n_ _ 6",
            "2\n[[1,0,0],[0,0,6]]",
            "2\n3\n[[1,0,0],[0,0,6]]",
        ],
    );
    all_read_as("2 _ 6/_ 1 _", &["2 x 6\nx 1 x"]);
    assert_eq!(read_with("2 x 5\n4 1 3", &BoardOptions::new().hole("x")), "2 # 5/4 1 3");
    all_read_as("1 _/_ _/_ 6", &["3 x 2\n1 _\n_ _\n_ 6"]);
}

#[test]
fn ruled_lines_and_labels_are_no_cells() {
    all_read_as("1 2/_ _/_ 6", &["1    2\n---  ---\n_    _\n_    6"]);
    all_read_as("1 2 _/_ 3 _/_ _ 9", &["3\t1\t2\t_\t3\t\n2\t_\t3\t_\t2\t\n1\t_\t_\t9\t1\t"]);
}

#[test]
fn dots_round_a_finished_hidato_are_holes() {
    all_read_as("1 2 3 4 #/8 7 6 5 #/9 10 11 12 13", &["1 2 3 4 .\n8 7 6 5 .\n9 10 11 12 13"]);
}

#[test]
fn options_settle_what_is_ambiguous() {
    let options = BoardOptions::new;
    assert_eq!(read_with("1 . x\n. 4 .", &options().hole("x")), "1 _ #/_ 4 _");
    assert_eq!(read_with("1 . x\nx x 4", &options().open("x")), "1 # _/_ _ 4");
    assert_eq!(read_with("110\n011", &options().open("1").hole("0")), "_ _ #/# _ _");
    assert_eq!(read_with("oo@\nooo", &options().open("o").hole("@")), "_ _ #/_ _ _");
    let sized = "3 2\n_ 1\n_ _\n_ _";
    assert_eq!(read_with(sized, &options().header(Header::Size)), "_ 1/_ _/_ _");
    assert_eq!(read_with(sized, &options().header(Header::None)), "3 2/_ 1/_ _/_ _");
    let named = options().header(Header::Names).index(true);
    assert_eq!(read_with("id,left,right\n7,1,\n9,,4", &named), "1 _/_ 4");
}

#[test]
fn bad_boards_name_cause_and_place() {
    for (text, words) in [
        ("", "no board"),
        ("hello there", "line 1: expected a board"),
        ("1 _\n_ 1", "line 2: step 1 is repeated, at 0,0 and 1,1"),
        ("s _\n_ 1", "repeated"),
        ("_ _\n# 4", "line 2: the number 4 at 1,1 is larger than the board, which has 3 cells"),
        ("_ _\n_ 99999999999999999999999", "larger than the board"),
        ("_ _\n_ @", "line 2: \"@\" at 1,1"),
        ("#REF!,,#\n,,\n,1,", "line 1: \"#REF!\" at 0,0"),
        ("one 2 3 4\n0 0 0 0", "line 1: \"one\" at 0,0"),
        ("_ _\n_ -2", "line 2: \"-2\" at 1,1"),
        ("1 . x\n. 4 .", "`open"),
        ("3 2\n_ 1\n_ _\n_ _", "`header"),
        ("4 4\n_ _ _ _\n_ _ _ _", "line 1: this gives the size 4x4, but below it the file has 2 rows of 4"),
        ("10 _ _ _\n_ _ 11\n_ _ _ _", "line 2: this row has 3 cells, but line 1 has 4"),
        ("# #\n# #", "every cell"),
        ("moves: rook\n_ _", "line 1"),
        ("mvoes: king\n_ _", "no rule"),
        ("closed: maybe\n_ _", "yes or no"),
        ("moves: king\nmoves: wazir\n_ _", "line 2"),
        ("_ _\nmoves: king", "rules go above"),
        ("1 _\n_ _\n\n_ 1\n_ _", "line 4: a second board"),
        ("[[1,0],[0,0]", "never closed"),
        ("3 3\n[[1,0],[0,0]]", "line 1: this gives the size 3x3"),
        ("1 0 -\n0 0 0", "`hole=-`"),
        ("1,0,\n0,,0", "`hole` with a space"),
        ("moves: wazir\nwalls: 0,0-0,5\n_ _", "line 2: the square \"0,5\" is off the 1x2 board"),
        ("links: 0,0\n_ _", "line 1: \"0,0\" is not two squares"),
        ("walls: 0,0/0,1\n_ _", "line 1"),
        ("wals: 0,0-0,1\n_ _", "line 1: \"wals\" is no rule"),
        ("wrapping: columns\n_ _", "line 1: \"wrapping\" is no rule"),
        ("wrap: twice\n_ _", "line 1"),
        ("numbers: in order\n_ _", "line 1"),
        ("wrap: rows\nwrap: both\n_ _", "line 2: this rule contradicts"),
    ] {
        let message = board(text.as_bytes(), &BoardOptions::new()).expect_err(text).to_string();
        assert!(message.contains(words), "{text:?} gave {message:?}");
    }
}

#[test]
fn each_board_keeps_its_own_rules() {
    let text =
        "moves: king\nclosed: yes\n1 _\n_ 4\n\n\"moves: 0,3+2,2\",,\n1,,\nMoves: wazir\nseed: 4\n_ _\n";
    let problems: Vec<_> = boards(text.as_bytes(), &BoardOptions::new())
        .unwrap()
        .into_iter()
        .map(|file| file.into_setup().build().unwrap())
        .map(|problem| (problem.moves().clone(), problem.is_closed(), problem.board().cell_count()))
        .collect();
    assert_eq!(
        problems,
        [(Moves::king(), true, 4), ("0,3+2,2".parse().unwrap(), false, 3), (Moves::wazir(), false, 2)]
    );
}

#[track_caller]
fn problem(text: &str) -> Problem {
    let file = board(text.as_bytes(), &BoardOptions::new()).unwrap_or_else(|error| panic!("{error}\n{text}"));
    file.into_setup().build().unwrap_or_else(|error| panic!("{error}\n{text}"))
}

#[test]
fn every_mix_of_rules_reads_back_as_it_was_written() {
    let mut read_back = 0;
    for stated in mixes::problems(3, 200) {
        let stated = stated.to_setup().undirected(false).build().unwrap();
        for format in [Format::Plain, Format::Csv, Format::Json] {
            let mut text = Vec::new();
            // A board file cannot hold both an order and other pins.
            if write::puzzle(&stated, format, &mut text).is_ok() {
                let (text, rules) = (String::from_utf8(text).unwrap(), |it: &Problem| it.terms().clone());
                assert_eq!(rules(&problem(&text)), rules(&stated), "{text}");
                read_back += 1;
            }
        }
    }
    assert!(read_back > 400, "{read_back}");
}

#[test]
fn walls_are_listed_or_drawn() {
    let expected = problem("moves: wazir\nwalls: 0,0-0,1 1,1-2,1\n1 _ _\n_ _ _\n_ _ 9");
    assert_eq!(expected.walls().len(), 2);
    for text in [
        "walls: b1-b2\nwalls: a3-b3\n1 _ _\n_ _ _\n_ _ 9",
        "Walls = (0,1)-(0,0), (1,1) - (2,1)\n1 _ _\n_ _ _\n_ _ 9",
        "\"walls: 0,0-0,1 1,1-2,1\",,\n1,,\n,,\n,,9",
        "+-+-+-+\n|1|_ _|\n+ + + +\n|_ _ _|\n+ +-+ +\n|_ _ 9|\n+-+-+-+",
        "+--+--+--+\n| 1|     |\n+  +  +  +\n|        |\n+  +--+  +\n|       9|\n+--+--+--+",
        "┌──┬──┬──┐\n│ 1┃  │  │\n├──┼──┼──┤\n│  │  │  │\n├──┼━━┼──┤\n│  │  │ 9│\n└──┴──┴──┘",
    ] {
        assert_eq!(problem(&format!("moves: wazir\n{text}")), expected, "\n{text}");
    }
    let narrow = problem("moves: wazir\nwalls: 1,0-1,1\n1 _\n_ _");
    for text in ["+-+-+\n|1 _|\n+ + +\n|_|_|\n+-+-+", "+---+---+\n| 1   x |\n+   +   +\n| x | x |\n+---+---+"]
    {
        assert_eq!(problem(&format!("moves: wazir\n{text}")), narrow, "\n{text}");
    }
    let maze = "moves: wazir\n+-+-+-+\n|1|   |\n+ + + +\n| | | |\n+ + + +\n|   | |\n+-+-+-+";
    assert_eq!((problem(maze).board().cell_count(), problem(maze).walls().len()), (9, 4));
    // Lines that cross the whole frame only divide it into blocks.
    assert!(problem("| 1 _ | _ _ |\n| _ _ | _ _ |").walls().is_empty());
}

#[test]
fn a_rule_that_is_commented_out_is_skipped_with_a_note() {
    let file = board(b"moves: wazir\n# walls: 0,0-0,1\n_ _\n_ _", &BoardOptions::new()).unwrap();
    assert!(file.notes()[0].starts_with("skipped line 2"), "{:?}", file.notes());
    assert!(file.into_setup().build().unwrap().walls().is_empty());
}

#[test]
fn hexagons_may_be_staggered() {
    all_read_as(
        "# 1 _/_ _ _/_ 7 #",
        &[
            "moves: hex\n# 1 _\n_ _ _\n_ 7 #",
            "moves: hex\n 1 _\n_ _ _\n _ 7",
            "moves: hex\n   1  __\n__  __  __\n  __   7",
            "moves: hex\n1 .\n. . .\n. 7",
        ],
    );
    all_read_as("1 _ _/_ _ _/_ _ 9", &["moves: hex\n1 _ _\n _ _ _\n  _ _ 9"]);
    all_read_as("# 1 _ _/# _ _ _/_ _ 9 #", &["moves: hex\n1 _ _\n _ _ _\n_ _ 9"]);
    assert_eq!(read_with(" 1 _\n_   _\n _ 6", &BoardOptions::new().moves(Moves::hex())), "# 1 _/_ # _/_ 6 #");
}

#[test]
fn limits_hold_while_reading() {
    let read =
        |text: &str, budget: &Budget| boards(text.as_bytes(), &BoardOptions::new().budget(budget)).err();
    let square = |row: &str, side: usize| (row.repeat(side) + "\n").repeat(side);
    let (small, cancelled) = (Budget::new().with_max_memory(100_000), Budget::new());
    cancelled.cancel();
    for text in [
        square("_ ", 200),
        square("_", 200),
        square(",", 200),
        format!("[{}]", format!("[{}],", "0,".repeat(200)).repeat(200)),
        "moves: king\n1 _\n\n".repeat(2000),
        "{\"puzzle\": \"1 _\"}\n".repeat(2000),
    ] {
        assert!(matches!(read(&text, &small), Some(Error::GaveUp(GaveUp::Memory { .. }))), "{}", &text[..20]);
        assert!(matches!(read(&text, &cancelled), Some(Error::GaveUp(GaveUp::Cancelled))), "{}", &text[..20]);
    }
    let walls = "walls: 0,0-0,1\n".repeat(2000) + "_ _";
    assert!(matches!(read(&walls, &small), Some(Error::GaveUp(GaveUp::Memory { .. }))));
    // Its first row and its height are enough to refuse a board, so no memory is needed.
    let too_large = "_ ".repeat(5000) + &"\n_".repeat(5000);
    assert_eq!(read(&too_large, &small).unwrap().kind(), ErrorKind::TooLarge);
    // So are a single row, a single column, bare separators and a list, none of which shows its size early.
    let cells = 19 << 20;
    for text in
        ["_".repeat(cells), "_\n".repeat(cells), ",".repeat(cells), format!("[[{}0]]", "0,".repeat(cells))]
    {
        assert_eq!(read(&text, &small).unwrap().kind(), ErrorKind::TooLarge, "{}", &text[..20]);
    }
}
