//! Picks an instruction set at run time. This is the crate's only `unsafe` code.
//!
//! Invariant: every `Isa` stems from `Isa::available`, so the processor supports it.
#![allow(unsafe_code)]

use std::sync::OnceLock;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Isa(InstructionSet);

#[derive(Clone, Copy, Debug)]
enum InstructionSet {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Isa {
    /// The instruction sets that this processor can run, slowest first.
    pub fn available() -> impl Iterator<Item = Isa> {
        let levels = std::iter::once(InstructionSet::Portable);
        #[cfg(target_arch = "x86_64")]
        let levels = {
            use std::arch::is_x86_feature_detected as has;
            let avx2 = has!("avx2") && has!("popcnt") && has!("bmi1") && has!("bmi2");
            let avx512 = avx2
                && has!("fma")
                && has!("f16c")
                && has!("avx512f")
                && has!("avx512bw")
                && has!("avx512vl");
            levels
                .chain(avx2.then_some(InstructionSet::Avx2))
                .chain(avx512.then_some(InstructionSet::Avx512))
        };
        levels.map(Isa)
    }

    /// The fastest instruction set available, unless `LIGHTSOUT_SIMD` names another that is.
    pub fn best() -> Isa {
        static BEST: OnceLock<Isa> = OnceLock::new();
        *BEST.get_or_init(|| {
            let wanted = std::env::var("LIGHTSOUT_SIMD").unwrap_or_default();
            let named = Self::available().find(|isa| isa.name() == wanted);
            named.or(Self::available().last()).unwrap_or(Isa(InstructionSet::Portable))
        })
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            InstructionSet::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => "avx512",
        }
    }

    /// Runs `kernel` compiled for this instruction set, which it is given as a constant. The
    /// closure, and whatever in it should benefit, must be `#[inline(always)]`.
    #[inline(always)]
    pub fn run<R>(self, kernel: impl FnOnce(Isa) -> R) -> R {
        match self.0 {
            InstructionSet::Portable => kernel(Isa(InstructionSet::Portable)),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` makes this level only after detecting every feature enabled.
            InstructionSet::Avx2 => unsafe { with_avx2(kernel) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            InstructionSet::Avx512 => unsafe { with_avx512(kernel) },
        }
    }

    /// The sum of 32 bytes, which the auto-vectoriser does one at a time.
    #[inline(always)]
    pub fn sum_bytes(self, bytes: &[u8; 32]) -> u32 {
        match self.0 {
            InstructionSet::Portable => {
                bytes.iter().fold(0u16, |sum, &byte| sum.wrapping_add(byte.into())).into()
            }
            #[cfg(target_arch = "x86_64")]
            // SAFETY: both levels have AVX2, and the unaligned load covers exactly `bytes`.
            InstructionSet::Avx2 | InstructionSet::Avx512 => unsafe {
                use std::arch::x86_64::*;
                let quarters = _mm256_sad_epu8(
                    _mm256_loadu_si256(bytes.as_ptr().cast()),
                    _mm256_setzero_si256(),
                );
                let halves = _mm_add_epi32(
                    _mm256_castsi256_si128(quarters),
                    _mm256_extracti128_si256::<1>(quarters),
                );
                _mm_cvtsi128_si32(_mm_add_epi32(halves, _mm_unpackhi_epi64(halves, halves))) as u32
            },
        }
    }

    /// As `at_least_i16`, for bytes.
    #[inline(always)]
    pub fn at_least_u8(self, values: &[u8; 16], threshold: u8) -> u32 {
        match self.0 {
            InstructionSet::Portable => at_least(values, threshold),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: both levels have SSE2, and the unaligned load covers exactly `values`.
            InstructionSet::Avx2 | InstructionSet::Avx512 => unsafe {
                use std::arch::x86_64::*;
                let values = _mm_loadu_si128(values.as_ptr().cast());
                let raised = _mm_max_epu8(values, _mm_set1_epi8(threshold as i8));
                _mm_movemask_epi8(_mm_cmpeq_epi8(raised, values)) as u32
            },
        }
    }

    /// A bit for each value that is at least `threshold`. The auto-vectoriser does this badly.
    #[inline(always)]
    pub(super) fn at_least_i16(self, values: &[i16; 32], threshold: i16) -> u32 {
        match self.0 {
            InstructionSet::Portable => at_least(values, threshold),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: this level has AVX-512BW, and the unaligned load covers exactly `values`.
            InstructionSet::Avx512 => unsafe {
                use std::arch::x86_64::*;
                let values = _mm512_loadu_si512(values.as_ptr().cast());
                _mm512_cmpge_epi16_mask(values, _mm512_set1_epi16(threshold))
            },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: this level has AVX2, and the two unaligned loads cover exactly `values`.
            InstructionSet::Avx2 => unsafe {
                use std::arch::x86_64::*;
                let (halves, threshold) =
                    (values.as_ptr().cast::<__m256i>(), _mm256_set1_epi16(threshold));
                let low = _mm256_cmpgt_epi16(threshold, _mm256_loadu_si256(halves));
                let high = _mm256_cmpgt_epi16(threshold, _mm256_loadu_si256(halves.add(1)));
                // Packing interleaves the halves by eights, which the permutation undoes.
                !_mm256_movemask_epi8(_mm256_permute4x64_epi64::<0b11_01_10_00>(
                    _mm256_packs_epi16(low, high),
                )) as u32
            },
        }
    }
}

/// The portable form of `Isa::at_least_i16`, quick when no value qualifies.
#[inline(always)]
pub(super) fn at_least<T: Copy + Ord, const N: usize>(values: &[T; N], threshold: T) -> u32 {
    if values.iter().fold(values[0], |most, &value| most.max(value)) < threshold {
        return 0;
    }
    values.iter().rev().fold(0, |bits, &value| bits << 1 | u32::from(value >= threshold))
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
fn with_avx2<R>(kernel: impl FnOnce(Isa) -> R) -> R {
    kernel(Isa(InstructionSet::Avx2))
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f,avx512bw,avx512vl,popcnt,bmi1,bmi2")]
fn with_avx512<R>(kernel: impl FnOnce(Isa) -> R) -> R {
    kernel(Isa(InstructionSet::Avx512))
}
