//! Maps the entities in a value if its type knows how. An inherent method wins over a trait's, where its bounds hold.

use bevy_ecs::entity::{EntityMapper, MapEntities};

pub struct Probe<'a, T>(pub &'a mut T);

impl<T: MapEntities> Probe<'_, T> {
    pub fn map(self, mapper: &mut impl EntityMapper) {
        self.0.map_entities(mapper);
    }

    /// For a type that is written with `Entity` in it.
    pub fn map_entity(self, mapper: &mut impl EntityMapper) {
        self.map(mapper);
    }
}

pub trait Unmapped: Sized {
    fn map(self, _: &mut impl EntityMapper) {}

    #[deprecated = "this type is not `MapEntities`, so a scene will not remap the `Entity` in it; \
                    use an `Entity`, a `Vec<Entity>` or a type of your own that is `MapEntities`"]
    fn map_entity(self, _: &mut impl EntityMapper) {}
}

impl<T> Unmapped for Probe<'_, T> {}
