//! Mistakes in branches, guards with `let`, cooldowns, queries and `initial`.

use fsm_runtime::state_machine;

state_machine! {
    #[fsm(allow(warnings))]
    machine Syntax {
        inputs { Go(u8) }
        state A {
            on Go(0) => match { 0 => B };
            on Go(1) => random { 1 => B };
            on Go(2) => best(0.5) { 1 => B };
            on Go(3) => random(0.5, 0.5) { 1 => B };
            on Go(4) => best {};
            on Go(5) => match 1 { 0 in A => B, _ => A };
            on Go(6) => best { 1 => A, _ => B };
            on Go(7) => best { "often" => B };
            on Go(8) => best { 1 -> B };
            on Go(9) => best { 1 => A 2 => B };
            on Go(10) => best { 1 => A; 2 => B };
            on Go(11) => match 1 { 0 => { beep() }, _ => B };
            on Go(12) => match 1 { 0 => B { beep() }, _ => B };
            on Go(13) => match 1 { 0 => best { 1 => B }, _ => B };
            on Go(14) => best { 1 => B } do { beep() }
            on Go(15) => best { 1 => B } raise Go(0);
            on Go(16) => stay;
            on Go(17) => best { 1 => Bee };
            on Go(18) => best { B => 1 };
            on Go(n) if let 19 = n || n > 99 => B;
            on Go(n) if let Some(n) => B;
        }
        state B;
    }
}

state_machine! {
    #[fsm(allow(warnings))]
    machine Branches {
        inputs { Go(u8) }
        state A {
            always if false => match 1 { 0 => stay, _ => A };
            on done => best { 1 => A, 2 => stay };
            on Go(0) => best { 1 => A, 2 => Run };
            on Go(1) => match 1 { 0 => pop, _ => A };
            on Go(2) => match 1 { 0 => Run(sped: 1), _ => A };
            on Go(3) => match return { _ => A };
            final End;
        }
        state Run(speed: u8);
    }
}

state_machine! {
    #[fsm(allow(warnings))]
    machine Uneven {
        inputs { Hit(u8), Act(u8) }
        state Alive { on Hit(n) => match n { 0 => stay, _ => Idle }; state Rolling { lock 1s; } }
        state Idle { on Act(n) => match n { 0 => Slam, _ => Alive }; after 1s => match 1 { 0 => Slam, _ => Alive }; }
        state Slam { cooldown 1s; }
    }
}

state_machine! {
    #[fsm(allow(warnings))]
    machine UnevenStack {
        inputs { Open(u8) }
        stack 1;
        on Open(n) => match n { 0 => stay, _ => push Menu };
        state Idle;
        overlay Menu;
    }
}

state_machine! {
    #[fsm(allow(warnings))]
    machine Cooldowns {
        cooldown 1s;
        state A { cooldown 1s; cooldown 2s; }
        state B { cooldown 100; }
        state C { cooldown: 1s; }
        state D { cooldwon 1s; }
    }
}

state_machine! {
    #[fsm(allow(warnings))]
    machine Asking(lives: u8 = 3) {
        inputs { Go(u8) }
        state Idle {
            on Go(0) if self.is(Rnu) => Run;
            on Go(1) if self.is(Idle && Run) => Run;
            on Go(2) if self.is(AskingStateId::Run) => Run;
            on Go(3) if self.time_in(Idle | Run).is_zero() => Run;
            on Go(4) if self.cooldown_left(Run).is_zero() => Run;
            on Go(5) if self.lives > 0 => Run;
            on Go(6) if run.speed > 0 => Run;
            on Go(n) do { if n > 9 { raise Go(0); } }
        }
        state Run(speed: u8 = 1, top: u8 = run.speed);
    }
}

state_machine! {
    #[fsm(allow(warnings))]
    machine Initials {
        state A { initial A1 do { beep() }; state A1; }
        state B { initial history B1; state B1; }
        state C { initial random(0.5) { 1 => C1 }; state C1; }
        state D { initial match 1 { _ if let 1 = 1 => D1, _ => D1 }; state D1; }
        state E { initial match 1 { 0 => E1, _ => A1 }; state E1; }
        state F { initial F1 & F2; state F1; state F2; }
        state G { initial match 1 { 0 => G1, _ => stay }; state G1; }
        state H { initial match 1 { 0 => H1, _ => H2 }; state H1; overlay H2; }
    }
}

state_machine! {
    #[fsm(allow(warnings))]
    machine StartsWithoutValue {
        initial match 1 { 0 => Run(speed: 1), _ => Run };
        state Run(speed: u8);
    }
}

state_machine! {
    #[fsm(allow(warnings))]
    machine AsksTooEarly {
        context is_up: bool;
        state Body {
            enter { *is_up = self.is(Standing) }
            initial match self.is(Lying) { true => Standing, false => Lying };
            state Standing;
            state Lying;
        }
    }
}

state_machine! {
    #[fsm(allow(warnings), explain, start_in = true)]
    machine Options {
        inputs { Go }
        #[fsm(start_in)]
        state A { #[fsm(timed)] on Go => A; }
    }
}

state_machine! {
    #[fsm(allow(warnings))]
    machine Limits {
        initial match 0 { 0 => A, 1 => A, 2 => A, 3 => A, 4 => A, 5 => A, _ => A };
        always if let 0 = 1
            && true && true && true && true && true && true && true && true && true && true && true
            && true && true && true && true && true && true && true && true && true && true && true
            && true && true && true && true && true && true && true && true && true && true => C;
        region Outer {
            state A {
                initial match 0 { 0 => B, 1 => B, 2 => B, 3 => B, 4 => B, 5 => B, _ => B };
                region Middle {
                    state B {
                        initial match 0 { 0 => C, 1 => C, 2 => C, 3 => C, 4 => C, 5 => C, _ => C };
                        region Inner { state C; }
                    }
                }
            }
        }
    }
}

fn main() {}
