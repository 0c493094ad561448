//! Large tables: huge pages and prefetching. All of the searches' `unsafe` code is here, but for WebAssembly's host.
#![allow(unsafe_code)]

use std::ops::{Deref, DerefMut, Range};
use std::sync::atomic::{AtomicPtr, AtomicU64, Ordering::Relaxed};

use plyworks_core::Error;

use system::Block;
pub(crate) use system::installed_mib;

/// Zeroed bytes straight from the system, on huge pages where it has them. Pages cost nothing until touched.
#[derive(Debug)]
pub struct Pages {
    map: Block,
    /// The part in use, which starts on a cache line at least.
    used: Range<usize>,
}

impl Pages {
    /// Reserves `len` bytes.
    pub fn new(len: usize) -> Result<Self, Error> {
        let (map, start) = system::reserve(len)
            .map_err(|error| Error::Failed(format!("cannot reserve {} MiB of memory: {error}", len >> 20)))?;
        Ok(Self { map, used: start..start + len })
    }
}

impl Deref for Pages {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.map[self.used.clone()]
    }
}

impl DerefMut for Pages {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.map[self.used.clone()]
    }
}

/// [`Pages`] as words that threads can share.
#[derive(Debug)]
pub struct Words {
    /// Owns the memory, and is never read: all access goes through `start`.
    _pages: Pages,
    start: AtomicPtr<AtomicU64>,
    len: usize,
}

impl Words {
    /// Reserves `bytes` of zeroed words, aligned to a cache line.
    pub fn new(bytes: usize) -> Result<Self, Error> {
        let mut pages = Pages::new(bytes)?;
        Ok(Self {
            start: AtomicPtr::new(pages.as_mut_ptr().cast()),
            len: bytes / size_of::<u64>(),
            _pages: pages,
        })
    }
}

impl Deref for Words {
    type Target = [AtomicU64];

    #[inline(always)]
    fn deref(&self) -> &[AtomicU64] {
        // SAFETY: the words lie within a block that is aligned and initialised, does not move, lives as
        // long as `self`, and is only ever reached as these atomics.
        unsafe { std::slice::from_raw_parts(self.start.load(Relaxed), self.len) }
    }
}

/// Starts to load `item` into the cache.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    let address = std::ptr::from_ref(item);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch changes nothing that a program can observe, and every x86-64 processor has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch changes nothing that a program can observe.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{0}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}

#[cfg(not(target_family = "wasm"))]
mod system {
    pub use memmap2::MmapMut as Block;

    const HUGE_PAGE: usize = 2 << 20;

    /// A block that holds `len` zeroed bytes, and where they start: on a huge page, if they can fill one.
    pub fn reserve(len: usize) -> std::io::Result<(Block, usize)> {
        let slack = if len >= HUGE_PAGE { HUGE_PAGE } else { 0 };
        let map = Block::map_anon(len.max(1).saturating_add(slack))?;
        // A refusal only makes the table slower.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        let start = if slack == 0 { 0 } else { map.as_ptr().addr().wrapping_neg() % HUGE_PAGE };
        Ok((map, start))
    }

    /// The memory of this machine or container in MiB, if the system tells.
    pub fn installed_mib() -> Option<u64> {
        static BYTES: std::sync::LazyLock<u64> = std::sync::LazyLock::new(|| {
            let mut system = sysinfo::System::new();
            system.refresh_memory();
            system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory)
        });
        (*BYTES > 0).then_some(*BYTES >> 20)
    }
}

/// WebAssembly has no pages to map, so tables come from its heap and cost their whole size at once.
#[cfg(target_family = "wasm")]
mod system {
    pub type Block = Vec<u8>;

    const CACHE_LINE: usize = 64;

    pub fn reserve(len: usize) -> Result<(Block, usize), std::collections::TryReserveError> {
        let (mut block, size) = (Block::new(), len.saturating_add(CACHE_LINE));
        block.try_reserve_exact(size)?;
        block.resize(size, 0);
        let start = block.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        Ok((block, start))
    }

    pub fn installed_mib() -> Option<u64> {
        None
    }
}

/// The largest `hash` on any machine: one tebibyte.
pub(crate) const MAX_HASH_MIB: u64 = 1 << 20;

/// The bytes in a `hash` setting, if this machine has that many.
pub(crate) fn hash_bytes(mib: u64) -> Result<usize, Error> {
    let most = installed_mib().unwrap_or(MAX_HASH_MIB).min(MAX_HASH_MIB).min(usize::MAX as u64 >> 21);
    if mib == 0 || mib > most {
        return Err(Error::input(format!(
            "hash must be from 1 to {most} MiB, this machine's memory, not {mib}"
        )));
    }
    Ok((mib as usize) << 20)
}
