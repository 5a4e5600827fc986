//! Code beside the macro call finds no plain name with which to set the state.

fsm_runtime::state_machine! {
    pub machine Door(opened: u32 = 0) {
        inputs { Push }
        state Shut { on Push => Ajar; }
        state Ajar { enter { door.opened += 1 } on Push => Shut; }
    }
}

fn main() {
    let mut door = Door::start();
    door.state = DoorState::Ajar;
    Door::on_enter_ajar(door.data_mut());
}
