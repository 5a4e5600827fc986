//! Code in a chart that cannot do what it tries.

fsm_runtime::state_machine! {
    pub machine Hunter {
        context prey: Option<u32>;
        inputs { Hunt, Found(u32) }
        region Legs {
            state Resting {
                exit raise Found(match *prey { Some(id) => id, None => return });
                on Hunt => Chasing(id: { let Some(id) = *prey else { return fsm_runtime::Outcome::Ignored }; id });
            }
            state Chasing(id: u32) { on Found(ref mut id) => Resting do { *id += 1 } }
        }
        region Eyes { on Found(ref id) do { *prey = Some(*id) } }
    }
}

fn main() {}
