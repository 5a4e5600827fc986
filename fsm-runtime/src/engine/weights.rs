//! Picking among the options of `random` and `best`. An option is open if its weight is above zero, which NaN is not.

#[inline(always)]
pub fn any_open<const N: usize>(weights: &[f32; N]) -> bool {
    let mut nth = 0;
    while nth < N {
        if weights[nth] > 0.0 {
            return true;
        }
        nth = nth.wrapping_add(1);
    }
    false
}

/// The heaviest option, and the first of equals.
#[inline(always)]
pub fn best<const N: usize>(weights: &[f32; N]) -> usize {
    let (mut winner, mut most, mut nth) = (0, 0.0, 0);
    while nth < N {
        if weights[nth] > most {
            (winner, most) = (nth, weights[nth]);
        }
        nth = nth.wrapping_add(1);
    }
    winner
}

/// The first open option at which the running sum exceeds `roll` times the total, or else the last open one.
#[inline(always)]
pub fn draw<const N: usize>(weights: &[f32; N], roll: f32) -> usize {
    let (mut total, mut nth) = (0.0, 0);
    while nth < N {
        if weights[nth] > 0.0 {
            total += weights[nth];
        }
        nth = nth.wrapping_add(1);
    }
    let (mark, mut winner, mut sum, mut nth) = (roll * total, 0, 0.0, 0);
    while nth < N {
        if weights[nth] > 0.0 {
            (winner, sum) = (nth, sum + weights[nth]);
            if sum > mark {
                break;
            }
        }
        nth = nth.wrapping_add(1);
    }
    winner
}
