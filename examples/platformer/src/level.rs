//! The map: a grid of tiles, written as text.

use serde::{Deserialize, Serialize};

use crate::body::Point;

/// The side of a tile, in pixels.
pub const TILE: f32 = 30.0;

const CASTLE: &str = "
    ................................................................
    ................................................................
    ................................................................
    ................................................................
    ................................................................
    ................................................................
    ................................................................
    .F..............................................................
    #####.........G.................................................
    .......##..##########...........................................
    .......................###....C.................................
    ............................####...........#....................
    ............................####...........#....................
    ............................####......B....#..............W.....
    ............................####################################
    ............................####################################
    .H....##.........G......#...####################################
    ##########...###################################################
    ##########...###################################################
";

/// A map in which `#` is solid, `H` is the heroine's start, `C` a checkpoint and `F` the flag. `G` is a guard, `B` a
/// boar and `W` the Warden.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Level {
    rows: Vec<String>,
}

impl Level {
    /// The game's level.
    pub fn castle() -> Self {
        Self::new(CASTLE)
    }

    /// Reads a map whose rows are separated by white space.
    pub fn new(map: &str) -> Self {
        Self { rows: map.split_whitespace().map(str::to_owned).collect() }
    }

    /// The middle of the bottom edge of each tile that is marked `mark`.
    pub fn places(&self, mark: u8) -> impl Iterator<Item = Point> {
        self.rows.iter().enumerate().flat_map(move |(row, tiles)| {
            let columns = tiles.bytes().enumerate().filter(move |&(_, tile)| tile == mark);
            columns.map(move |(column, _)| Point { x: (column as f32 + 0.5) * TILE, y: (row as f32 + 1.0) * TILE })
        })
    }

    /// Where the heroine starts: at `H`, or else in the top left corner.
    pub fn start(&self) -> Point {
        self.places(b'H').next().unwrap_or(Point { x: TILE / 2.0, y: TILE })
    }

    /// The width, in pixels.
    pub fn width(&self) -> f32 {
        self.rows.first().map_or(0.0, |row| row.len() as f32 * TILE)
    }

    /// The height, in pixels.
    pub fn height(&self) -> f32 {
        self.rows.len() as f32 * TILE
    }

    /// Whether a point is inside a wall. The sides of the map are walls; its top and bottom are open.
    pub fn is_solid(&self, point: Point) -> bool {
        let row = self.rows.get((point.y / TILE) as usize);
        let tile = |row: &String| row.as_bytes().get((point.x / TILE) as usize).copied();
        point.x < 0.0 || row.is_some_and(|row| matches!(tile(row), Some(b'#') | None))
    }

    /// Whether no wall stands between two points that are a few tiles apart.
    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        const SAMPLES: u8 = 16;
        let gap = from.distance(to) / f32::from(SAMPLES);
        (1..SAMPLES).all(|sample| !self.is_solid(from.towards(to, gap * f32::from(sample))))
    }
}
