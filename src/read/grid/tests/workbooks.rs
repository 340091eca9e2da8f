use std::io::{Cursor, Write};

use rust_xlsxwriter::{Formula, Workbook};

use super::*;

/// Sheets given as CSV, each with its top left cell. `'` starts a number stored as text.
fn workbook(sheets: &[(&str, (u32, u16), &str)]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for &(name, (top, left), text) in sheets {
        let sheet = workbook.add_worksheet().set_name(name).unwrap();
        for (row, line) in (top..).zip(text.lines()) {
            for (col, cell) in (left..).zip(line.split(';')) {
                match (cell.parse::<f64>(), cell.split_once('=')) {
                    (Ok(number), _) => sheet.write(row, col, number),
                    (_, Some((result, formula))) => {
                        sheet.write(row, col, Formula::new(formula).set_result(result))
                    }
                    _ => sheet.write(row, col, cell.trim_start_matches('\'')),
                }
                .unwrap();
            }
        }
    }
    workbook.save_to_buffer().unwrap()
}

fn sheet(text: &str) -> Vec<u8> {
    workbook(&[("Data", (2, 1), text)])
}

#[test]
fn tables_away_from_a1() {
    check(sheet("5;2.125;'9\n4=2+2;;1e300"), "5 2.125 9/4 # 1e300", "1 empty column");
    check(sheet("'9007199254740993;#N/A=NA();-1"), "9007199254740993 # -1", "empty rows, from row 1");
    check(sheet("1.234;'2,5"), "1.234 2.5", "decimal commas");
    check(sheet("Heights\n\na;b\n1;\n3;4"), "1 #/3 4", "dropped row 5");
    check(sheet(";0;1\n0;5;2\n1;4;7"), "5 2/4 7", "first column");
    check(sheet("5;2\n\n4;7"), "5 2/4 7", "empty rows");
    refused(sheet("1;2\n3;x"), "sheet \"Data\": row 4, column C: \"x\" is not a number");
    refused(sheet("1;2\n3;#DIV/0!=1/0"), "#DIV/0!");
}

#[test]
fn a_choice_of_sheet() {
    let file = workbook(&[("Notes", (0, 0), "Read me"), ("North", (0, 0), "1;2"), ("South", (0, 0), "3;4")]);
    check(&file, "1 2", "read sheet \"North\"");
    let named = |name| GridOptions::default().sheet(name);
    check_with(&file, &named("south"), "3 4", "");
    check_with(&file, &named("Notes"), "error", "no sheet \"Notes\" with numbers");
    check_with(&file, &named("East"), "error", "the sheets are \"Notes\", \"North\", \"South\"");
}

#[test]
fn sparse_sheets_and_other_archives() {
    let mut sparse = Workbook::new();
    sparse.add_worksheet().write(0, 0, 5).unwrap().write(1_048_575, 16_383, 7).unwrap();
    let sparse = sparse.save_to_buffer().unwrap();
    let grid = read_with(&sparse, &GridOptions::default()).unwrap().into_grid();
    assert_eq!((grid.rows(), grid.cols(), grid.get(Cell::new(1, 16_383))), (2, 16_384, Some(7.into())));
    refused(&sparse[..sparse.len() - 30], "cut off");

    let archive = |name: &str, length: usize| {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(&vec![b' '; length]).unwrap();
        archive.finish().unwrap().into_inner()
    };
    refused(archive("arr_0.npy", 1), "no array");
    check(archive("xl/workbook.xml", 30 << 20), "gave up", "memory");
}

#[test]
fn formulas_that_were_never_calculated_are_refused() {
    refused(sheet("5;=B3+1\n4;=B4+1"), "cell C3 holds a formula that was never calculated");
    check(sheet("5;0=B3-5\n4;1=B4-3"), "5 0/4 1", "empty");
}

#[test]
fn an_npz_archive_holds_one_array_or_a_choice() {
    let archive = |arrays: &[(&str, u8)]| {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for &(name, value) in arrays {
            let header = b"{'descr': '|u1', 'fortran_order': False, 'shape': (1, 2), }\n";
            archive.start_file(format!("{name}.npy"), zip::write::SimpleFileOptions::default()).unwrap();
            let array = [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header, &[value, 9]];
            archive.write_all(&array.concat()).unwrap();
        }
        archive.finish().unwrap().into_inner()
    };
    check(archive(&[("arr_0", 4)]), "4 9", "");
    let two = archive(&[("north", 1), ("south", 2)]);
    refused(&two, "\"north\", \"south\"; choose one with `sheet`");
    check_with(&two, &GridOptions::default().sheet("south"), "2 9", "");
}
