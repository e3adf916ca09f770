use h3o::{LatLng, Resolution};
use hexfolk_import::read;

use crate::{Hexes, assert_refused, property};

const CLEAN: &str = "latitude,longitude,gold\n51.5,-0.125,1234.5\n-33.875,151,-2\n";

pub fn samples() -> Vec<Vec<u8>> {
    let grid = (0..25).map(|point| format!("{},{},{point}\n", point / 5, point % 5));
    let samples = [
        CLEAN.to_owned(),
        "Mines\r\nname;Lat;Lng;gold (kg)\r\n\"A;\n b\";51,5° N;0,125 W;1.234,5\r\n".to_owned(),
        "h3,gold\n83194afffffffff,7\n8001fffffffffff,1e3\n".to_owned(),
        format!("y,x,gold\n{}", String::from_iter(grid)),
    ];
    samples.map(String::into_bytes).into()
}

fn gold(file: &str) -> Hexes {
    Hexes::of(file, &property("gold"))
}

#[test]
fn a_table_as_spreadsheets_save_it_reads_like_a_clean_one() {
    assert_eq!(gold(CLEAN).at([(-34, 151), (0, 0)]), [Some(-2), None]);
    for file in [
        "\u{feff}latitude,longitude,gold\r\n51.5,-0.125,1234.5\r\n-33.875,151,-2",
        "latitude;longitude;gold\n51,5;-0,125;1.234,5\n-33,875;151;-2\n",
        " Gold (kg) \tLAT\t Lng\n1 234.5\t51.5\t-0.125\n−2\t-33.875\t151\n",
        "sep=,\nGold by latitude, 2024,,\n\n,,\nlat,lon,gold,\n\n51.5,-0.125,\"1,234.50\",\n,,,\n-33.875,151,-2,\n",
        "name,lat,long,gold\n\"A, b\",51.5° N,0.125° W,1.2345E3\n# checked\nC,33.875 S,151 E,-2\nD,9,9,N/A\nE,8,8\n",
    ] {
        assert!(gold(file) == gold(CLEAN), "{file}");
    }
}

#[test]
fn a_doubtful_number_is_settled_by_the_rest_of_the_file_or_refused() {
    let value = |file| gold(file).at([(10, 20)])[0].unwrap();
    assert_eq!(value("lat;lon;gold\n10;20;7.250\n0,5;0;1"), 7250);
    assert_eq!(value("lat;lon;gold\n10;20;7,250\n0;0;1,5"), 7);
    assert_eq!(value("lat,lon,gold\n10,20,7.250"), 7);
    assert_eq!(value("lat,lon,gold\n10.0,20,\"7,250\""), 7250);
    assert_refused(
        "lat;lon;gold\n0;0;1\n10;20;7.250",
        &property("gold"),
        "line 3: `7.250` could be",
    );
    assert_refused("lat,lon,gold\n10,20,\"7,250\"", &property("gold"), "write 7.2500 or 7250");
}

#[test]
fn a_fault_names_its_line_and_value() {
    for (file, cause) in [
        ("lat,lon,gold\r\n\r\n\r\n1,2,much\r\n", "line 4: `much` is not a number"),
        ("name,lat,lon,gold\nA,1,2,3\nTotal,1,2,3", "line 3: `Total` looks like a sum"),
        ("lat,lon,gold\n1,2,inf", "line 2: `inf` is not a number"),
        ("lat,lon,gold\n151,-33,1", "line 2: `151` is not a latitude"),
        ("lat,lon,gold\n1,2,3\n,,3", "line 3: it has no latitude"),
        ("lat,lon,gold\n51,5,0,1,3", "line 2: there are 5 cells under 3 headings"),
        (
            "Mines\nlat,lon,golf\n1,2,3",
            "line 2: there is no column `gold`; name `golf` as the property or the column",
        ),
        ("lat,lon\n1,2", "only places, and no values"),
        ("lat,lon,gold\r1,2,3\r\r1,2,much\r", "line 4: `much`"),
        (
            "lat,lon,gold,name\n1,2,3,\"Big\n40,5,6,x\n",
            "line 2: a quote is opened and never closed",
        ),
        (&format!("lat,lon,gold\n1,2,3{}", ",".repeat(5 << 20)), "line 2: a row may have 4 MB"),
        ("h3,gold\n,1", "line 2: it has no H3 cell"),
        ("lat,lon,gold,Gold\n1,2,3,4", "line 1: several columns are called `gold`"),
        ("h3,gold\n8.31E+14,1", "line 2: `8.31E+14` is not an H3 cell"),
        ("lat,lon,gold\n", "data for no hex"),
    ] {
        assert_refused(file, &property("gold"), cause);
    }
}

#[test]
fn h3_cells_of_any_resolution_are_read() {
    let hex = |latitude| LatLng::new(latitude, 20.0).unwrap().to_cell(Resolution::Two);
    let fine = Vec::from_iter(hex(10.0).children(Resolution::Five));
    let coarse = hex(-40.0).parent(Resolution::One).unwrap();
    let own = u64::from(hex(40.0));
    let hexes =
        gold(&format!("H3 index,gold\n{},10\n{:X},30\n{coarse},5\n{own},7", fine[0], fine[99]));
    assert_eq!(hexes.at([(10, 20), (-40, 20), (40, 20)]), [20, 5, 7].map(Some));
    assert_eq!(hexes.0.iter().flatten().count(), 1 + 7 + 1);
}

#[test]
fn a_coarse_grid_leaves_no_holes_but_its_own() {
    let rows = (0..18 * 36).map(|point| (point / 36 * 10 - 85, point % 36 * 10 + 5));
    let rows = rows.map(|(lat, lon)| match (lat, lon) {
        (45, 45) => format!("{lat},{lon},\n"),
        _ => format!("{lat},{lon},{lon}\n"),
    });
    let hexes = gold(&format!("lat,lon,gold\n{}", String::from_iter(rows)));
    assert_eq!(hexes.at([(13, -7), (-62, 122), (45, 45)]), [Some(355), Some(125), None]);
    assert!(hexes.0.iter().filter(|value| value.is_none()).count() < 20);

    let year = |value| (0..25).map(move |at| format!("{},{},{value}\n", at / 5 * 10, at % 5 * 10));
    let years = gold(&format!("lat,lon,gold\n{}", String::from_iter(year(2).chain(year(8)))));
    assert_eq!(years.at([(20, 20), (23, 24)]), [Some(5); 2]);
}

#[test]
fn terrain_may_be_written_by_name() {
    let file = "lat,lon,terrain\n10,20,ice\n10,20,Forest\n10,20,forest\n40,0,ice";
    assert_eq!(
        read(file.as_bytes(), &property("terrain"), 2).unwrap().import.labels,
        ["ice", "Forest"]
    );
    assert_eq!(Hexes::of(file, &property("terrain")).at([(10, 20), (40, 0)]), [Some(1), Some(0)]);
}
