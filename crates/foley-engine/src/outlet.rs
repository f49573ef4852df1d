//! What an engine asks of whatever plays it.

use foley_device::{DeviceChange, Output, OutputStats};

/// A device, or a browser. Each method does what the [`Output`]'s of its name does.
#[expect(missing_docs)]
pub trait Outlet: Send {
    fn set_device(&mut self, id: Option<&str>);

    fn set_buffer_frames(&mut self, frames: Option<u32>);

    fn set_suspended(&mut self, is_suspended: bool);

    fn is_suspended(&self) -> bool;

    fn stats(&self) -> OutputStats;

    fn next_change(&mut self) -> Option<DeviceChange>;
}

impl Outlet for Output {
    fn set_device(&mut self, id: Option<&str>) {
        self.set_device(id);
    }

    fn set_buffer_frames(&mut self, frames: Option<u32>) {
        self.set_buffer_frames(frames);
    }

    fn set_suspended(&mut self, is_suspended: bool) {
        self.set_suspended(is_suspended);
    }

    fn is_suspended(&self) -> bool {
        self.is_suspended()
    }

    fn stats(&self) -> OutputStats {
        self.stats()
    }

    fn next_change(&mut self) -> Option<DeviceChange> {
        self.next_change()
    }
}
