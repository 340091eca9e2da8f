use super::*;

fn npy(descr: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': ({shape}), }}");
    [b"\x93NUMPY\x01\x00\x76\x00", format!("{header:<117}\n").as_bytes(), data].concat()
}

macro_rules! check_types {
    ($($code:literal $type:ty),*) => {$(
        let values = [<$type>::MIN, 1 as $type, 2 as $type, 3 as $type, 4 as $type, <$type>::MAX];
        let [a, b, c, d, e, f] = values.map(crate::Number::from);
        let (little, big) = (values.map(<$type>::to_le_bytes), values.map(<$type>::to_be_bytes));
        for (order, data) in [('<', little), ('>', big)] {
            let file = |is_fortran| npy(&format!("{order}{}", $code), is_fortran, "2, 3", data.as_flattened());
            check(file(false), &format!("{a} {b} {c}/{d} {e} {f}"), "");
            check(file(true), &format!("{a} {c} {e}/{b} {d} {f}"), "");
            // One byte further on, the values cannot be borrowed.
            check(&[&[0][..], &file(false)].concat()[1..], &format!("{a} {b} {c}/{d} {e} {f}"), "");
        }
    )*};
}

#[test]
fn every_type_in_both_orders() {
    check_types!("i1" i8, "i2" i16, "i4" i32, "i8" i64, "u1" u8, "u2" u16, "u4" u32, "u8" u64, "f4" f32, "f8" f64);
    check(npy("|b1", false, "2,", &[0, 1]), "0 1", "");
    check(npy(">f2", false, "1, 3", &[0x3C, 0, 0xC1, 0, 0x7E, 0]), "1 -2.5 #", "");
}

#[test]
fn long_doubles() {
    let x87 =
        |top: u16, fraction: u64| (0xABCD << 80 | u128::from(top) << 64 | u128::from(fraction)).to_le_bytes();
    let values = [x87(0xC000, 5 << 61), x87(0x403E, u64::MAX - 1), x87(0x7FFF, 3 << 62), x87(0, 0)];
    check(npy("<f16", true, "2, 2", values.as_flattened()), "-2.5 #/18446744073709551614 0", "");
    let ieee = [0x3FFF_u128 << 112, 0xC0004 << 108].map(u128::to_le_bytes);
    check(npy("<f16", false, "2,", ieee.as_flattened()), "1 -2.5", "");
    let close = [x87(0x3FFF, (3 << 62) + 1), x87(0x3FFF, (3 << 62) + 2)];
    refused(npy("<f16", false, "2,", close.as_flattened()), "beyond the precision");
}

#[test]
fn aligned_values_are_borrowed() {
    let file = npy("=i4", false, "100, 100", &[7; 40_000]);
    let words: Vec<u32> = file.chunks(4).map(bytemuck::pod_read_unaligned).collect();
    let no_memory = Budget::new().with_max_memory(1);
    assert!(crate::read::grid(bytemuck::cast_slice(&words), &GridOptions::default(), &no_memory).is_ok());
}

#[test]
fn shapes_and_bad_arrays() {
    check(npy("|u1", false, "1, 2, 2", &[1, 2, 3, 4]), "1 2/3 4", "");
    check(npy("|u1", false, "2L, 1L, 1L", &[1, 2]), "1/2", "");
    check_cuts(&npy("<i2", false, "1, 2", &[1, 0, 2, 0]), 1);
    refused(npy("|u1", false, "2, 2, 3", &[0; 12]), "colour");
    refused(npy("|u1", false, "", &[0]), "2 dimensions");
    refused(npy("|u1", false, "0, 3", &[]), "no cells");
    refused(npy("<i8", false, "60000, 60000", &[0; 8]), "cut off");
    refused(npy("<i8", false, "99999999999, 99999999999", &[]), "past the limit");
    refused(npy("|u1", false, "1, 1", &[0; 2]), "2 follow");
    refused(npy("<c8", false, "1, 1", &[0; 8]), "complex");
    refused(npy("|O", false, "1, 1", &[0; 8]), "objects");
    refused(b"\x93NUMPY\x02\x00\xFF\xFF\xFF\xFF{", "ends within its header");
}
