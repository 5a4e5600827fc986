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
            on Hit([
                (a, 0) | (0, a), (b, 0) | (0, b), (c, 0) | (0, c), (d, 0) | (0, d), (e, 0) | (0, e),
                (f, 0) | (0, f), (g, 0) | (0, g), (h, 0) | (0, h), (i, 0) | (0, i),
            ]) if a > 0 => A;
        }
    }
}

fn main() {}
