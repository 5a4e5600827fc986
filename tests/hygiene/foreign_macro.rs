//! A chart that another crate's macro writes, around the user's patterns.

use crate::support::Scratch;

const DEPENDENCY: &str = "
    #[derive(PartialEq)]
    pub enum Button { South, East }

    #[allow(non_upper_case_globals)]
    impl Button { pub const Confirm: Self = Self::South; }

    #[macro_export]
    macro_rules! either {
        ($left:path, $right:path) => {
            fsm_runtime::state_machine! {
                #[fsm(allow(warnings))]
                pub machine Pad {
                    inputs { Press($crate::Button) }
                    region Left { state LeftUp { on Press($left) in RightUp => LeftDown; } state LeftDown; }
                    region Right { state RightUp { on Press($right) in LeftUp => RightDown; } state RightDown; }
                    assert never LeftDown & RightDown;
                }
            }
        };
    }
";

#[test]
fn its_claim_is_checked_against_the_users_names() {
    let dependency = Scratch::new("foreign-macro", DEPENDENCY);
    let messages = |right: &str| -> Vec<String> {
        let source = format!("use dependency::Button; dependency::either!(Button::South, Button::{right});");
        Scratch::new("foreign-macro-user", &source).check_with(&dependency).into_iter().map(|it| it.text).collect()
    };

    assert_eq!(messages("East"), [""; 0]);
    let refusal = messages("Confirm").concat();
    assert!(refusal.contains("`Press(Button::South)` is never `Press(Button::Confirm)`"), "{refusal}");
}
