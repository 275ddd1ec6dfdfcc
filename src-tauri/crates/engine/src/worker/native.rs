//! The calls into llama.cpp that `llama-cpp-2` does not wrap. All of the engine's `unsafe` is here.
#![allow(unsafe_code)]

use std::{
    ffi::{CStr, CString, c_void},
    mem,
    path::Path,
    ptr::{self, NonNull},
};

use llama_cpp_2::{context::params::LlamaContextParams, model::LlamaModel};
use llama_cpp_sys_2 as sys;

/// Skips C++ destructors, which would free what other threads are still computing with.
pub(super) fn exit() -> ! {
    // SAFETY: it takes no pointer, and nothing runs after it.
    unsafe { libc::_exit(0) }
}

/// Replaces the linked CPU backend with the library at `path`, if that loads and suits the
/// processor. To be called before any model is loaded.
pub(super) fn swap_cpu_backend(path: &Path) -> bool {
    let Some(path) = c_path(path) else { return false };
    // SAFETY: both strings outlive the calls. Nothing uses the linked backend yet, and unloading
    // only takes it off the registry's list.
    unsafe {
        let linked = sys::ggml_backend_reg_by_name(c"CPU".as_ptr());
        let is_loaded = !sys::ggml_backend_load(path.as_ptr()).is_null();
        if is_loaded && !linked.is_null() {
            sys::ggml_backend_unload(linked);
        }
        is_loaded
    }
}

pub(super) fn model_defaults() -> sys::llama_model_params {
    // SAFETY: it only returns a value.
    unsafe { sys::llama_model_default_params() }
}

/// `settings` must hold no pointers but those of [`model_defaults`].
pub(super) fn load_model(file: &Path, settings: sys::llama_model_params) -> Option<LlamaModel> {
    let file = c_path(file)?;
    // SAFETY: the string outlives the call. `LlamaModel` is a transparent owner of this pointer.
    unsafe {
        let model = NonNull::new(sys::llama_model_load_from_file(file.as_ptr(), settings))?;
        Some(mem::transmute::<NonNull<sys::llama_model>, LlamaModel>(model))
    }
}

/// The default settings, with a callback that abandons a computation as soon as its job is stopped.
pub(super) fn stoppable_context() -> LlamaContextParams {
    extern "C" fn is_stopped(_: *mut c_void) -> bool {
        super::line::is_stopped()
    }
    // SAFETY: the wrapper's only field is this struct, in the version that the manifest pins, and
    // the compiler checks that they are of one size. The callback reads only atomics.
    unsafe {
        let mut settings = sys::llama_context_default_params();
        settings.abort_callback = Some(is_stopped);
        mem::transmute::<sys::llama_context_params, LlamaContextParams>(settings)
    }
}

/// `values` are whole rows of `columns` each, which must be whole blocks of `kind`.
pub(super) fn quantise(kind: sys::ggml_type, values: &[f32], columns: usize) -> Vec<u8> {
    let (rows, columns) = (values.len() / columns, columns as i64);
    // SAFETY: ggml reads `rows` rows, which `values` has, and writes that many of its own row size.
    unsafe {
        let mut bytes = vec![0_u8; rows * sys::ggml_row_size(kind, columns)];
        let (from, to) = (values.as_ptr(), bytes.as_mut_ptr().cast());
        sys::ggml_quantize_chunk(kind, from, to, 0, rows as i64, columns, ptr::null());
        bytes
    }
}

pub(super) enum Setting {
    Flag(bool),
    Count(u32),
    Real(f32),
    Text(CString),
    Texts(Vec<CString>),
    Integers(Vec<i32>),
}

/// All of a GGUF file but its tensors' data.
pub(super) struct Gguf(NonNull<sys::gguf_context>);

impl Gguf {
    pub(super) fn empty() -> Option<Self> {
        // SAFETY: it only returns a new context, which `Self` then owns.
        NonNull::new(unsafe { sys::gguf_init_empty() }).map(Self)
    }

    pub(super) fn read(file: &Path) -> Option<Self> {
        let file = c_path(file)?;
        let settings = sys::gguf_init_params { no_alloc: true, ctx: ptr::null_mut() };
        // SAFETY: the string outlives the call, and `Self` owns the new context.
        NonNull::new(unsafe { sys::gguf_init_from_file(file.as_ptr(), settings) }).map(Self)
    }

    pub(super) fn parameters(&self) -> u64 {
        let gguf = self.0.as_ptr();
        // SAFETY: each index is below the count, and ggml gives every tensor four dimensions.
        let shape = |index| unsafe { *sys::gguf_get_tensor_ne(gguf, index).cast::<[i64; 4]>() };
        // SAFETY: the context is alive.
        let shapes = (0..unsafe { sys::gguf_get_n_tensors(gguf) }).map(shape);
        shapes.map(|shape| shape.iter().product::<i64>().unsigned_abs()).sum()
    }

    /// The first count whose key ends in `ending`.
    pub(super) fn count(&self, ending: &str) -> Option<u32> {
        let gguf = self.0.as_ptr();
        // SAFETY: each index is below the count, its key lives as long as the context, and the
        // value's type is checked before it is read.
        unsafe {
            let index = (0..sys::gguf_get_n_kv(gguf)).find(|&index| {
                let key = CStr::from_ptr(sys::gguf_get_key(gguf, index)).to_bytes();
                key.ends_with(ending.as_bytes())
                    && sys::gguf_get_kv_type(gguf, index) == sys::GGUF_TYPE_UINT32
            })?;
            Some(sys::gguf_get_val_u32(gguf, index))
        }
    }

    pub(super) fn set(&mut self, key: &CStr, setting: &Setting) {
        let (gguf, key) = (self.0.as_ptr(), key.as_ptr());
        // SAFETY: ggml copies what it is given during the call, and each length is its slice's own.
        unsafe {
            match setting {
                Setting::Flag(flag) => sys::gguf_set_val_bool(gguf, key, *flag),
                Setting::Count(count) => sys::gguf_set_val_u32(gguf, key, *count),
                Setting::Real(real) => sys::gguf_set_val_f32(gguf, key, *real),
                Setting::Text(text) => sys::gguf_set_val_str(gguf, key, text.as_ptr()),
                Setting::Texts(texts) => {
                    let mut texts: Vec<_> = texts.iter().map(|text| text.as_ptr()).collect();
                    sys::gguf_set_arr_str(gguf, key, texts.as_mut_ptr(), texts.len());
                }
                Setting::Integers(all) => {
                    let kind = sys::GGUF_TYPE_INT32;
                    sys::gguf_set_arr_data(gguf, key, kind, all.as_ptr().cast(), all.len());
                }
            }
        }
    }

    pub(super) fn add_tensor(&mut self, name: &CStr, kind: sys::ggml_type, shape: [usize; 2]) {
        let [rows, columns] = shape.map(|length| length as i64);
        // SAFETY: the scratch context has room for one tensor without data, and is freed only after
        // that has been copied. ggml aborts rather than return null.
        unsafe {
            let scratch = sys::ggml_init(sys::ggml_init_params {
                mem_size: sys::ggml_tensor_overhead(),
                mem_buffer: ptr::null_mut(),
                no_alloc: true,
            });
            let tensor = sys::ggml_new_tensor_2d(scratch, kind, columns, rows);
            sys::gguf_add_tensor(self.0.as_ptr(), sys::ggml_set_name(tensor, name.as_ptr()));
            sys::ggml_free(scratch);
        }
    }

    /// Padded, so that the first tensor's data follows at once.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        // SAFETY: the buffer has the size that ggml asks for.
        unsafe {
            let mut bytes = vec![0_u8; sys::gguf_get_meta_size(self.0.as_ptr())];
            sys::gguf_get_meta_data(self.0.as_ptr(), bytes.as_mut_ptr().cast());
            bytes
        }
    }
}

impl Drop for Gguf {
    fn drop(&mut self) {
        // SAFETY: `Self` is the context's only owner.
        unsafe { sys::gguf_free(self.0.as_ptr()) }
    }
}

fn c_path(path: &Path) -> Option<CString> {
    CString::new(path.as_os_str().as_encoded_bytes()).ok()
}
