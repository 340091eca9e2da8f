use super::*;

const GRID: &str = "5 2 9/4 7 1";

#[test]
fn separators_and_line_ends() {
    for text in [
        "5 2 9\n4 7 1\n",
        "  5   2 9 \r\n\r\n \r\n\t4\t7 1",
        "5\t2\t9\r4\t7\t1\r",
        "5\t2\t9\n4 7 1",
        "\u{FEFF}5,2,9\n4,7,1\n\u{1A}",
        "5, 2, 9,\n4 ,7 ,1\n",
        "5,\t2,\t9\n4,\t7,\t1\n",
        "5;2;9;\n4;7;1;\n",
        "\"5\",\"2\",\" 9\"\n\"4\", \"7\",\"1\"\n",
        "5 2 9\n4,7,1\n",
        "5\u{A0}2\u{A0}9\n4\u{A0}7 1\n",
        "```csv\n5,2,9\n4,7,1\n```\n",
        "# made by hand, 2024\n5 2 9\n// second row\n4 7 1\n",
        "+5 2.0 9e0\n04 7. 0.1E1\n",
    ] {
        check(text, GRID, "");
    }
    let wide: Vec<u8> = "\u{FEFF}5\t2\t9\r\n4\t7\t1\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    check(wide, GRID, "");
    check("2|3|\n1|4|\n", "2 3/1 4", "");
    check("7", "7", "");
    check("3 4", "3 4", "");
    check("3\n1\n2\n3\n", "3/1/2/3", "");
}

#[test]
fn cells_without_data() {
    check("1,,3\nNA,nan,null\n,5,\n", "1 # 3/# # #/# 5 #", "");
    check("1\t\t3\n\t5\t\n", "1 # 3/# 5 #", "");
    check("#N/A 2\nn/a None\n", "# 2/# #", "");
    check("1\n\"\"\n3\n", "1/#/3", "");
    check("1,2,,\n3,4,5,\n", "1 2 #/3 4 5", "");
    check("5,2,9\n,,\n4,7,1\n", GRID, "from line 2 on; to keep them as no data, write NA");
    check(",,,\n,5,2,9\n,4,7,1\n", GRID, "1 empty column");
    check("5,2,9\n4,7,1\n\"\",\"\",\"\"\n", GRID, "empty rows, from line 3");
    check(",,\n5,2,9\n4,7,1\n", GRID, "from line 1 on; to keep them as no data, give `header=none`");
    check_with(",,\n,5,2\n,4,7\n", &header(Header::None).index(false), "# # #/# 5 2/# 4 7", "");
    check("a,b,c\n1,2,\n3,4,\n", "1 2 #/3 4 #", "header");
}

#[test]
fn numbers_stay_exact() {
    for text in [
        "-128 127 # 128",
        "-32768 32767 # -2147483648",
        "-9223372036854775808 9223372036854775807 # 0",
        "18446744073709551615 18446744073709551614 -1",
        "9007199254740992 9007199254740993 0.5 #",
        "0.1 -inf 1e300 3",
    ] {
        check(text.replace('#', "NA"), text, "");
    }
    check("9007199254740993.00 \u{2212}4", "9007199254740993 -4", "");
    refused("1 18446744073709551616", "line 1, column 3: \"18446744073709551616\" overflows");
    refused("-9223372036854775809\n1", "overflows");
    refused("1 2\n3 1e999", "line 2, column 3: \"1e999\" overflows");
}

#[test]
fn decimal_and_thousands_marks() {
    check("1,5;2\n-0,25;1.234,5\n", "1.5 2/-0.25 1234.5", "decimal commas");
    check("1.234;2\n3;4,5\n", "1234 2/3 4.5", "decimal commas");
    check("1,234;2\n", "1.234 2", "decimal commas");
    check("1\u{A0}234,5;2\n", "1234.5 2", "decimal commas");
    check("1,5\t2\n", "1.5 2", "decimal commas");
    check("\"1,5\",2\n", "1.5 2", "decimal commas");
    check("\"1,234\",2.5\n", "1234 2.5", "thousands marks");
    check("1.234;999\n", "1.234 999", "not a thousands mark");
    check("1.25;999\n", "1.25 999", "");
    refused("\"1,234\",999\n", "decimal comma or a thousands comma");
    refused("1,5;2\n3.5;4\n", "line 2, column 1: \"3.5\" has other decimal");
}

#[test]
fn titles_and_names() {
    check("a,b,c\n5,2,9\n4,7,1\n", GRID, "dropped line 1 (\"a b c\") as a header");
    check("\"a,\nb\",\"say \"\"c\"\"\",d\n5,2,9\n4,7,1\n", GRID, "header");
    check("Heights [m], 12 May,,\n,,\nx (m),y,z\n5,2,9\n4,7,1\n", GRID, "skipped line 1");
    check("Heights 2024\n5 2 9\n4 7 1\n", GRID, "title");
    check("Survey; north 2024\n5,2,9\n4,7,1\n", GRID, "title");
    check("My grid\n1 2 9\n2 7 1\n", "1 2 9/2 7 1", "title");
    check("sep=;\n5;2;9\n4;7;1\n", GRID, "title");
    check("# 2 3\n5 2 9\n4 7 1\n", GRID, "title");
    check("# 10,20,30\n5e0,2e0,9e0\n4e0,7e0,1e0\n", GRID, "title");
    check("P2 P3 P4\n5 2 9\n4 7 1\n", GRID, "header");
    check("| a | b | c |\n|---|---|---|\n| 5 | 2 | 9 |\n| 4 | 7 | 1 |\n", GRID, "header");
    check("a,b,c\n,m,m\n5,2,9\n4,7,1\n", GRID, "header");
    check(b"H\xF6he;b;c\n5;2;9\n4;7;1\n", GRID, "header");
    check_with("Heights\n10,30,20\n5,2,9\n4,7,1\n", &header(Header::Names), GRID, "dropped line 2");
    check_with("a,b,c\n5,2,9\n4,7,1\n", &header(Header::Names), GRID, "dropped line 1");
    check_with("a,b,c\n5,2,9\n", &header(Header::None), "error", "\"a\" is not a number");
}

#[test]
fn index_columns() {
    for text in [
        ",0,1,2\n0,5,2,9\n1,4,7,1\n",
        ";2001;2002;2003;\n7;5;2;9;\n8;4;7;1;\n",
        "\t1\t2\t3\n1\t5\t2\t9\n2\t4\t7\t1\n",
        ",a,b,c\n10,5,2,9\n40,4,7,1\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",5,2,9\n\"2\",4,7,1\n",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 5 2 9\n\"2\" 4 7 1\n",
        "   0  1  2\n0  5  2  9\n1  4  7  1\n",
        "   a  b  c\n0  5  2  9\n1  4  7  1\n",
        "     [,1] [,2] [,3]\n[1,]    5    2    9\n[2,]    4    7    1\n",
        " a b c\n0 5 2 9\n1 4 7 1\n",
        "id,a,b,c\n1,5,2,9\n2,4,7,1\n",
        "#,a,b,c\n1,5,2,9\n2,4,7,1\n",
        "y,0,1,2\n0,5,2,9\n1,4,7,1\n",
        "north,5,2,9\nsouth,4,7,1\n",
        "Heights,,,\nplace,a,b,c\nnorth,5,2,9\nsouth,4,7,1\n",
        ",1990,2000,2010\nnorth,5,2,9\nsouth,4,7,1\n",
        "Title\n,,0,1,2\n,0,5,2,9\n,1,4,7,1\n",
    ] {
        check(text, GRID, "dropped the first column");
    }
    check(",0,1\n0,,\n1,3,4\n", "# #/3 4", "dropped the first column");
    let pandas = ",0,1\n0,5,2\n1,4,7\n";
    check_with(pandas, &GridOptions::default().index(false), "0 5 2/1 4 7", "header");
    check_with(pandas, &header(Header::None).index(false), "# 0 1/0 5 2/1 4 7", "");
    check_with("8,5,2,9\n3,4,7,1\n", &GridOptions::default().index(true), GRID, "first column");
}

#[test]
fn doubtful_labels_are_kept_with_a_note() {
    check(",5,3\n2,7,1\n9,4,4\n", "# 5 3/2 7 1/9 4 4", "");
    let coordinates = ",0,10,20\n1.5,5,2,9\n0.5,4,7,1\n";
    check(coordinates, "# 0 10 20/1.5 5 2 9/0.5 4 7 1", "if they are coordinates, give `header=names`");
    check_with(coordinates, &header(Header::Names), "5 2 9/4 7 1", "dropped the first column");
    check(",1,2\n5,3,4\n9,6,7\n", "# 1 2/5 3 4/9 6 7", "`header=names`");
    check("0,1,2\n5,2,9\n", "0 1 2/5 2 9", "`header=names`");
    check("a,b\n1,5\n2,4\n3,3\n", "1 5/2 4/3 3", "`index=yes`");
    check("1,2,3\n2,3,4\n3,4,5\n", "1 2 3/2 3 4/3 4 5", "");
}

#[test]
fn size_lines() {
    for text in [
        "2 3\n5 2 9\n4 7 1\n",
        "2 3\n5,2,9\n4,7,1",
        "2,3\n5 2 9\n4 7 1",
        "2\n3\n5 2 9\n4 7 1",
        "2 3\n5 2 9 4 7 1",
    ] {
        check(text, GRID, "read line 1 as the size, 2x3");
    }
    check("3 2\n5 2 9\n4 7 1\n", GRID, "columns first");
    check("2\n5 2\n4 7\n", "5 2/4 7", "size");
    check("1,2\n3,4\n", "1 2/3 4", "");
    check("2 1\n5\n4\n", "5/4", "size");
    check("3 2\n5 2\n4 7\n", "3 2/5 2/4 7", "");
    check("2,2,\n1,2,\n3,4,5\n", "2 2 #/1 2 #/3 4 5", "");
    for text in ["2 2\n5 2\n4 7\n", "1\n5\n", "2,3,\n5,2,9\n4,7,1\n"] {
        refused(text, "`header=size` or `header=none`");
    }
    check_with("2 2\n5 2\n4 7\n", &header(Header::Size), "5 2/4 7", "size");
    check_with("2 2\n5 2\n4 7\n", &header(Header::None), "2 2/5 2/4 7", "");
    check_with("2\n5 2 9\n4 7 1\n", &header(Header::Size), GRID, "size");
    check_with("5 2 9\n4 7 1\n", &header(Header::Size), "error", "line 1, column 1: this is not a size");
    refused("3 3\n5 2 9\n4 7 1\n", "gives the size 3x3, but below it the file has 2 rows of 3");
    refused("99999999999 99999999999\n5 2 9\n", "gives the size 99999999999x99999999999");
}

#[test]
fn bad_tables() {
    refused(" \r\n", "empty");
    refused("# nothing\n,,\n", "no values");
    refused("a b\n", "line 1, column 1: \"a\" is not a number");
    refused("a,b\n1m,2m\n", "line 2, column 1: \"1m\" is not a number");
    refused("1 2 3\n4 5\n", "line 2, column 1: ragged rows: this row has 2 values, but line 1 has 3");
    refused(
        "1,2,3\n\n1,2,3\r\n4,5,6,7\n",
        "line 4, column 1: ragged rows: this row has 4 values, but line 1 has 3",
    );
    refused("1,2,3,\n4,5,\n", "line 2, column 1: ragged rows: this row has 2 values, but line 1 has 3");
    refused("1 2\n3 4 5\n", "ragged rows");
    refused("1 2\n3\n4\n", "ragged rows");
    refused("1 2 x\n4 5 6\n", "line 1, column 5: \"x\" is not a number");
    refused("x 2 3\n4 5 6\n", "line 1, column 1: \"x\" is not a number");
    refused("x 2\n4 5\n", "line 1, column 1");
    refused("1 2\nx 4\n", "line 2, column 1");
    refused("a,b\n1,2\n#DIV/0!,4\n", "line 3, column 1");
    refused("1 2\n3 4x\n", "line 2, column 3");
    refused("1 2\n3 4-5\n", "line 2, column 3");
    refused("1 2\n# 4\n", "line 2, column 1");
    refused("1,2\n3,\"4\n", "line 2, column 3");
    refused("1,2 3\n4 5,6\n", "both spaces and commas");
    refused("1,2\nx,3\ny,4\n", "`index=yes`");
    refused(",a,b\n1,5,2\n2,4,7\nFrom a survey\n", "line 4, column 1: \"From a survey\" is not a row");
    refused("a,1,2\nb,3,4\nTotal,4,6\n", "sums up");
    refused("   0  ...  9\n0  1  ...  2\n", "shortened");
}

#[test]
fn esri_ascii_grids() {
    let head = "NCOLS 3\r\nnRows\t2\r\nxllcenter 0.5\r\nYLLCORNER -1\r\ncellsize 1\r\n";
    check(format!("{head}5 2\n9 4\n 7\n1"), GRID, "");
    check(format!("{head}NODATA_value 0\n0 2 9\n4 0.0 -9999\n"), "# 2 9/4 # -9999", "");
    check(format!("{head}nodata_value NaN\nnan 2.5 9\n4 -nan 1\n"), "# 2.5 9/4 # 1", "");
    check(format!("{head}5 2 9\n4 7 -9999\n"), "5 2 9/4 7 #", "the default");
    check(format!("{head}NODATA_value -3.4028234663852886e+38\n-3.40282e+38 2 9 4 7 1"), "# 2 9/4 7 1", "");
    check(format!("{head}NODATA_value -99.9\n-99.900001525878906 2 9 4 7 1"), "# 2 9/4 7 1", "");
    check(format!("{head}NODATA_value -1e30\n-1.0000000150474662e30 2 9 4 7 1"), "# 2 9/4 7 1", "");
    check(format!("{head}NODATA_value 99999999\n100000000 2 9 4 7 1"), "# 2 9/4 7 1", "");
    check(format!("{head}NODATA_value -1,5\n-1,5 2,5 9 4 7 1"), "# 2.5 9/4 7 1", "");
    refused(format!("{head}5 2 9\n4 7"), "cut off");
    refused(format!("{head}5 2 9\n4 7 1 8"), "has 7");
    refused(format!("{head}5 2 9\n4 x 1"), "line 7, column 3");
    refused("ncols 3\n1 2 3\n", "no nrows");
    refused("ncols 0\nnrows 2\n", "no cells");
    refused("ncols 60000\nnrows 60000\n1 2", "cut off");
    refused("ncols 9999999999\nnrows 9999999999\n1 2", "past the limit");
}
