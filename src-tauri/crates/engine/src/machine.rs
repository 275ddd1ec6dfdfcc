//! Whether this computer can run a model at all.

use base::{Error, Result, Text, text};
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// The worker's caches and buffers, and the least that the system and the app can live in.
const BESIDE_THE_MODEL: u64 = 1_500_000_000;

/// Fails if the processor is too old, or the memory too small, for a model's file of this size.
pub fn check_machine(model_bytes: u64) -> Result<()> {
    if !has_vector_instructions() {
        return Err(Error::new(
            "old_processor",
            text!(
                "This computer's processor does not support AVX2, which the built-in model needs.",
                "这台电脑的处理器不支持内置模型所需的 AVX2 指令。"
            ),
            use_a_provider(),
        ));
    }
    let needed = model_bytes.saturating_add(BESIDE_THE_MODEL);
    match memory() {
        Some(memory) if memory < needed => {
            let [needed, memory] = [needed, memory].map(|bytes| bytes as f64 / 1e9);
            Err(Error::new(
                "too_little_memory",
                text!(
                    "This model needs {needed:.1} GB of memory, but this computer has only {memory:.1} GB.",
                    "此模型需要 {needed:.1} GB 内存，而这台电脑只有 {memory:.1} GB。"
                ),
                text!(
                    "Choose a smaller model, or add a provider in Settings.",
                    "请选择更小的模型，或在设置中添加模型服务商。"
                ),
            ))
        }
        _ => Ok(()),
    }
}

fn use_a_provider() -> Text {
    text!("Add a provider in Settings instead.", "请改为在设置中添加模型服务商。")
}

#[cfg(target_arch = "x86_64")]
fn has_vector_instructions() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("fma")
        && is_x86_feature_detected!("f16c")
        && is_x86_feature_detected!("bmi2")
}

#[cfg(not(target_arch = "x86_64"))]
fn has_vector_instructions() -> bool {
    true
}

/// All that there is, or a container's share. What is free now says little, since systems swap.
fn memory() -> Option<u64> {
    let wanted = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let system = System::new_with_specifics(wanted);
    let total = Some(system.total_memory()).filter(|total| *total > 0)?;
    Some(system.cgroup_limits().map_or(total, |limits| limits.total_memory))
}
