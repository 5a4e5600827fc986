//! The size limits that fit in a file. The macro's unit tests have the larger ones.

use fsm_runtime::state_machine;

macro_rules! nest {
    ([$($inner:tt)*]) => { state_machine! { machine Deep { $($inner)* } } };
    ([$($inner:tt)*] $name:ident $($rest:ident)*) => { nest! { [state $name { $($inner)* }] $($rest)* } };
}

nest! { [] Deepest A B C D E F G H I J K L M N O P Q R S T U V W X Y Z A2 B2 C2 D2 E2 F2 }

state_machine! {
    machine Patterns {
        inputs { Go, Hit([(u8, u8); 9]) }
        state A {
            on Go in !!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!A => A;
            on Hit(
                &&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&
                &&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&n
            ) => A;
        }
    }
}

fn main() {}
