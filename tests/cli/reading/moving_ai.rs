//! The maps of the Moving AI benchmarks.

use super::takes;
use crate::saved_forms::saved_forms;
use crate::support::piped;

const MAP: &str = "type octile\nheight 3\nwidth 6\nmap\n..TT..\n.@OW.S\n.G....\n";
const ENDS: &str = "--start 0,0 --goal 0,4";

#[test]
fn four_symbols_are_wall_and_three_are_floor() {
    takes(8, ENDS, MAP).warns("moves here are four-way");
    piped(&format!("- {ENDS}"), MAP).shows("*.TT*.\n*@OW*S\n*****.\n");
    takes(4, &format!("{ENDS} --wall @"), MAP);
}

#[test]
fn however_it_was_saved() {
    for (_, bytes) in saved_forms(MAP) {
        takes(8, ENDS, bytes);
    }
}

#[test]
fn its_cells_are_never_doubled() {
    takes(3, "--start 0,0 --goal 0,3", "type octile\nheight 2\nwidth 4\nmap\n....\n@@TT\n");
}

#[test]
fn a_broken_map_is_refused() {
    let refused = |map: &str, cause| piped(&format!("- {ENDS}"), map).refuses(cause);
    piped("-", MAP).refuses("marks no start and no goal");
    refused(&MAP.replace("height 3", "height 4"), "says 4 rows, but the map has 3");
    refused(&MAP.replace(".G....", ".G..."), "<stdin>:7:6: this row has 5 cells, not 6");
    refused(&MAP.replace('G', "?"), "<stdin>:7:2: `?` is no symbol");
    refused(&MAP.replace("width 6", "width 9999999"), "too large");
}
