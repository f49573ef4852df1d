//! Asking macOS which speaker is on each of a device's channels, as its user has set them up. cpal does not tell.

use std::{ffi::c_void, ptr::NonNull};

use objc2_core_audio::{
    AudioObjectGetPropertyData, AudioObjectID, AudioObjectPropertyAddress,
    kAudioDevicePropertyPreferredChannelLayout, kAudioHardwarePropertyTranslateUIDToDevice,
    kAudioObjectPropertyElementMain, kAudioObjectPropertyScopeGlobal,
    kAudioObjectPropertyScopeOutput, kAudioObjectSystemObject,
};
use objc2_core_foundation::CFString;

/// A layout is a tag, a bitmap, a count, and then so many words for each channel, of which the first is its label.
const CHANNEL_WORDS: usize = 5;
const MOST_CHANNELS: usize = 256;

/// Fills the start of `words` with a property that is made of those. Returns how many.
fn read(
    object: AudioObjectID,
    [selector, scope]: [u32; 2],
    uid: Option<&CFString>,
    words: &mut [u32],
) -> Option<usize> {
    let address = AudioObjectPropertyAddress {
        mSelector: selector,
        mScope: scope,
        mElement: kAudioObjectPropertyElementMain,
    };
    let (qualifier, qualifier_size) = match &uid {
        Some(uid) => (std::ptr::from_ref(uid).cast::<c_void>(), size_of::<&CFString>() as u32),
        None => (std::ptr::null(), 0),
    };
    let mut size = size_of_val(words) as u32;
    // SAFETY: Each pointer is to a value that outlives the call, and is given with that value's size. The system writes
    // at most `size` bytes, and any bytes are valid words.
    let status = unsafe {
        AudioObjectGetPropertyData(
            object,
            NonNull::from(&address),
            qualifier_size,
            qualifier,
            NonNull::from(&mut size),
            NonNull::from(words).cast(),
        )
    };
    (status == 0).then_some(size as usize / size_of::<u32>())
}

/// The label of each channel of the device with this UID. `None` if it does not list them.
pub(crate) fn labels(uid: &str) -> Option<Vec<u32>> {
    let (mut device, mut layout) = ([0], vec![0; 3 + CHANNEL_WORDS * MOST_CHANNELS]);
    let by_uid = [kAudioHardwarePropertyTranslateUIDToDevice, kAudioObjectPropertyScopeGlobal];
    read(
        kAudioObjectSystemObject as AudioObjectID,
        by_uid,
        Some(&CFString::from_str(uid)),
        &mut device,
    )?;
    let preferred = [kAudioDevicePropertyPreferredChannelLayout, kAudioObjectPropertyScopeOutput];
    let length = read(device[0], preferred, None, &mut layout)?;
    // Only with a tag of zero are the channels described one by one.
    let [0, _, count, channels @ ..] = layout.get(..length)? else { return None };
    Some(channels.iter().step_by(CHANNEL_WORDS).take(*count as usize).copied().collect())
}
