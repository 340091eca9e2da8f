//! Zip archives: Excel's workbooks and NumPy's `.npz`.

use std::io::{self, Cursor, Read};

use bstr::ByteSlice;

use super::raster::DEFLATE_RATIO;
use super::xlsx::{self, corrupt};
use super::{GridFile, GridOptions, npy};
use crate::model::wording::listed;
use crate::{Budget, Error};

type Archive<'a> = zip::ZipArchive<Cursor<&'a [u8]>>;

pub(super) fn read(bytes: &[u8], options: &GridOptions, budget: &Budget) -> Result<GridFile<'static>, Error> {
    let mut archive = Archive::new(Cursor::new(bytes)).map_err(corrupt)?;
    if archive.decompressed_size().unwrap_or(0) > u128::from(DEFLATE_RATIO) * bytes.len() as u128 {
        return Err(corrupt("its parts claim more than the file can hold"));
    }
    let (mut names, mut needed) = (Vec::new(), 0_u64);
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(corrupt)?;
        let name = part.name_raw().to_str_lossy().to_lowercase();
        // A few bytes of a style become a large structure.
        let growth = if name.contains("styles") { 100 } else { 3 };
        needed = needed.saturating_add(part.size().saturating_mul(growth));
        names.push(name);
    }
    if names.iter().any(|name| name.contains("workbook") && name.ends_with(".xml")) {
        budget.fits(needed)?;
        let mut is_stale = false;
        // Calamine stops short of each part's checksum.
        for (index, name) in names.iter().enumerate() {
            let part = unpacked(&mut archive, index, budget)?;
            is_stale |= name.contains("workbook") && part.contains_str("fullCalcOnLoad=\"1\"");
        }
        return xlsx::read(bytes, is_stale, options, budget);
    }
    let arrays: Vec<_> =
        (0..).zip(&names).filter_map(|(index, name)| Some((index, name.strip_suffix(".npy")?))).collect();
    let is_wanted = |name: &str| options.sheet.as_ref().is_none_or(|wanted| wanted.to_lowercase() == name);
    match arrays.iter().filter(|array| is_wanted(array.1)).collect::<Vec<_>>()[..] {
        [&(index, _)] => {
            options.suit("a NumPy array", false, true)?;
            let array = unpacked(&mut archive, index, budget)?;
            budget.fits(2 * array.len() as u64)?;
            Ok(npy::read(&array, budget)?.into_grid().into_owned().into())
        }
        _ if !arrays.is_empty() => {
            let names = listed(arrays.iter().map(|array| array.1));
            Err(Error::ambiguous(format!("this .npz archive holds {names}; choose one with `sheet`")))
        }
        _ if names.iter().any(|name| name == "content.xml" || name.ends_with("workbook.bin")) => {
            Err(Error::input("this is an .ods or .xlsb workbook; save it as .xlsx or CSV"))
        }
        _ => Err(Error::input("this is a zip archive, not a workbook; unpack it first")),
    }
}

fn unpacked(archive: &mut Archive, index: usize, budget: &Budget) -> Result<Vec<u8>, Error> {
    let mut part = archive.by_index(index).map_err(corrupt)?;
    let size = part.size();
    budget.fits(size)?;
    let mut bytes = Vec::with_capacity(size as usize);
    while io::copy(&mut part.by_ref().take(1 << 20), &mut bytes).map_err(corrupt)? > 0 {
        budget.check()?;
        if bytes.len() as u64 > size {
            return Err(corrupt("a part is longer than it claims"));
        }
    }
    Ok(bytes)
}
