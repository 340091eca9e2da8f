use super::*;

#[test]
fn lists_as_people_paste_them() {
    for text in [
        "[[5,2,9],[4,7,1]]",
        "grid = [[5, 2, 9],\r\n        [4, 7, 1],]  # two rows\r\n",
        "Example 1:\n\nInput:\u{A0}grid = [[5,2,9],[4,7,1]]\nOutput: 1\nExplanation: (0,1) -> (1,2)\n",
        "[\n  [\n    5,\n    2,\n    9\n  ],\n  [\n    4,\n    7,\n    1\n  ]\n]\n",
        "[[ 5.  2.\n   9.]\n [ 4.  7.\n   1.]]",
        "array([[5, 2, 9],\n       [4, 7, 1]], dtype=int32)",
        "[array([5, 2, 9], dtype=int8), array([4, 7, 1], dtype=int8)]",
        "[[np.int64(5), np.int64(2), np.int64(9)], [4, 7, 1]]",
        "int[][] grid = new int[][] {new int[] {5, 2, 9}, {4L, 7, 1}};",
        "int g[2][3] = { /* ] */ {5, 2, 9}, // one }\n {4, 7.0f, 1} };",
        "let grid = vec![vec![5, 2, 9], vec![4, 7, 0_1]];",
        "((5, 2, 9), (4, 7, 1))",
        "[5][2][9]\n[4][7][1]\n",
        "`[[5,2,9],[4,7,1]]`",
        "[5, 2, 9]\n[4, 7, 1]\n",
        ",,\n[[5,2,9],[4,7,1]]",
        "```json\n{\"grid\": [[\"5\", 2, 9], [4, 7, 1]]}\n```",
    ] {
        check(text, "5 2 9/4 7 1", "");
    }
    check("A = [1 2; 3 4];", "1 2/3 4", "");
    check("grid = [1, 2, 3]", "1 2 3", "");
    check("[[1],[2]]", "1/2", "");
    check("[[null,NaN,None],[--,-Infinity,\"\"]]", "# # #/# -inf #", "");
}

#[test]
fn json_objects() {
    let text = r#"{"name": "a \" [[1]] }", "size": [1, 2], "in": {"grid": [[1,2]]}, "expected": 3}"#;
    check(text, "1 2", "under \"grid\"");
    check_cuts(text.as_bytes(), 0);
    let two = r#"{"a": [[1]], "b": [[2]]}"#;
    refused(two, "both \"a\" and \"b\"");
    check_with(two, &GridOptions::default().sheet("b"), "2", "under \"b\"");
    refused(r#"{"a": [1, 2]}"#, "no list of lists");
    refused("{\"a\": [[1]]}\n{\"a\": [[2]]}", "line 2, column 1");
    refused(r#"{"a": [[1]], [2]]}"#, "after the end");
}

#[test]
fn bad_lists() {
    check_cuts(b"[[10,20],[30,40]]", 0);
    refused("[[1,2],[3,4]", "line 1, column 1: unclosed");
    refused("[[1,2],\n [3,4", "line 2, column 2: unclosed");
    refused(
        "[[1,2],[3]]",
        "line 1, column 8: ragged rows: row 2 of the list has 1 value, but the first has 2",
    );
    refused("[[[1,2]]]", "line 1, column 3: the brackets are nested too deeply");
    refused("[".repeat(100_000), "nested too deeply");
    refused("[[1,2],3]", "line 1, column 8: expected a row");
    refused("[1,[2]]", "line 1, column 4");
    refused("[[1,2},[3,4]]", "line 1, column 6");
    refused("[[1,,2]]", "a number is missing");
    refused("[[1,2 3]]", "some have none");
    refused("[[1 2,3]]", "some have none");
    refused("[[1,two]]", "line 1, column 5: \"two\" is not a number");
    refused("[[1,true]]", "not a number");
    refused("[[1,99999999999999999999]]", "overflows");
    refused("[[1,2]]]", "line 1, column 8");
    refused("[[1,2]] [[3,4]]", "a second grid");
    refused("[[1,2]] 5", "after the end");
    refused("3 4\n[[1,2]]", "line 2, column 1");
    refused("[]", "has no cells");
    refused("[[]]", "has no cells");
    refused("[1 2\n 3 4]", "one row or several");
    refused("int g[2][2] = {1,2,3,4};", "one row or several");
    refused("[[1 2 ... 8 9]\n [1 2 ... 8 9]]", "shortened print-out, as from NumPy");
    refused("[[1 2]\n ...\n [8 9]]", "shortened");
    refused("array([[1, 2],\n ...,\n [8, 9]], shape=(999, 2))", "shortened");
}
