// Foley, a game audio engine. `cargo xtask capi --write` makes this file from the library's source.
//
// - Each call but `foley_message` returns a `FoleyResult`, and gives any value through its last argument. That value is
//   zero if the call does not succeed.
// - A pointer may be null only where its call or its field says so. Any other null gives a code, and never a crash.
// - A handle is a checked number, and is never zero. One that is stale, made up or of another kind gives a code.
// - A text that a call gives belongs to Foley, and lasts until the same thread is given another.
// - A struct starts with its size, so that it can grow. Set that, and zero every field that you have no use for.
// - No call waits for another thread's call. Where one at a time is the rule, a second gets `FOLEY_RESULT_BUSY`.
// - Times are in seconds, or in frames at the engine's rate.

#ifndef FOLEY_H
#define FOLEY_H

#include <stdbool.h>
#include <stdint.h>

// Zero is success. A code above zero is a refusal: the call had no effect, as happens in any game. One below zero is a
// mistake. Later versions may add codes of both kinds.
typedef enum {
  // It was done.
  FOLEY_RESULT_OK = 0,
  // For a reason that has no code of its own.
  FOLEY_RESULT_REFUSED = 1,
  // What the handle stood for has ended or been removed, or it is not of that kind or that engine.
  FOLEY_RESULT_STALE = 2,
  // Nothing has that name.
  FOLEY_RESULT_UNKNOWN_NAME = 3,
  // A number is NaN, or outside its range.
  FOLEY_RESULT_INVALID_NUMBER = 4,
  // A cooldown, a polyphony or a limit on instances stands in the way.
  FOLEY_RESULT_LIMITED = 5,
  // It would be too far away to hear.
  FOLEY_RESULT_OUT_OF_RANGE = 6,
  // Its sounds are not loaded.
  FOLEY_RESULT_NOT_LOADED = 7,
  // A pool, a queue or a table is full.
  FOLEY_RESULT_FULL = 8,
  // There is no such value at present.
  FOLEY_RESULT_ABSENT = 9,
  // A pointer that is needed is null.
  FOLEY_RESULT_NULL = -1,
  // A text is not UTF-8.
  FOLEY_RESULT_BAD_TEXT = -2,
  // The handle of an engine, or of another object that has a `close`, is closed or was never one.
  FOLEY_RESULT_BAD_HANDLE = -3,
  // A struct's `size` is too small, or a word or a count is not one that the call takes.
  FOLEY_RESULT_BAD_ARGUMENT = -4,
  // A project, a bank or some JSON has errors, or a file or a device cannot be opened.
  FOLEY_RESULT_INVALID = -5,
  // The object is in another call, on this thread or another.
  FOLEY_RESULT_BUSY = -6,
  // Foley has a bug. The object that met it can now only be closed.
  FOLEY_RESULT_PANIC = -7,
} FoleyResult;

// What a notice tells of. Later versions may add kinds.
typedef enum {
  // One that this header has no kind for. Pass it over.
  FOLEY_NOTICE_KIND_OTHER = 0,
  // The instance `subject` starts on `frame`.
  FOLEY_NOTICE_KIND_STARTED = 1,
  // The instance is over from `frame`. `name` is `finished`, `stopped` or `stolen`.
  FOLEY_NOTICE_KIND_ENDED = 2,
  // The emitter `subject` has played to its end.
  FOLEY_NOTICE_KIND_EMITTER_ENDED = 3,
  // The emitter was stopped, faded out or stolen from.
  FOLEY_NOTICE_KIND_EMITTER_SILENT = 4,
  // The instance passed `beat` of `bar`, on `frame`.
  FOLEY_NOTICE_KIND_BEAT = 5,
  // The instance passed the marker or cue `name`, on `frame`.
  FOLEY_NOTICE_KIND_MARKER = 6,
  // The piece `name` of the instance's music came in, on `frame`.
  FOLEY_NOTICE_KIND_PIECE = 7,
  // A beat is about to come.
  FOLEY_NOTICE_KIND_BEAT_AHEAD = 8,
  // A cue is about to come.
  FOLEY_NOTICE_KIND_MARKER_AHEAD = 9,
  // A piece is about to come in.
  FOLEY_NOTICE_KIND_PIECE_AHEAD = 10,
  // `name` says `text`, from `frame` to `end`. The subject is its instance.
  FOLEY_NOTICE_KIND_CAPTION = 11,
  // The speech `subject` is over. `name` is `finished`, `stopped`, `interrupted`, `dropped` or `refused`.
  FOLEY_NOTICE_KIND_SAID = 12,
  // The load `subject` is over. `text` has its problems, if it failed.
  FOLEY_NOTICE_KIND_LOADED = 13,
  // The instance's stream was late, on `frame`.
  FOLEY_NOTICE_KIND_DROPOUT = 14,
  // The output has found a device, or lost one, as `text` says.
  FOLEY_NOTICE_KIND_DEVICE = 15,
  // The files in `text`, one on each line, have been taken in.
  FOLEY_NOTICE_KIND_RELOADED = 16,
  // Something that was loaded or named has the problem in `text`.
  FOLEY_NOTICE_KIND_PROBLEM = 17,
  // What `text` says has gone wrong, and the rest plays on.
  FOLEY_NOTICE_KIND_FAULT = 18,
} FoleyNoticeKind;

// An engine that `foley_open` has given.
typedef uint64_t FoleyEngine;

// A text in UTF-8 that ends in a zero. It is not kept after the call.
typedef const char *FoleyText;

// A load that goes on in the background.
typedef uint64_t FoleyLoad;

// A position or a direction. Space is right-handed, and a listener at rest faces -Z with +X to its right.
typedef struct {
  // To the right.
  double x;
  // Up.
  double y;
  // Backwards.
  double z;
} FoleyVector;

// Something that makes sounds by a profile: a character, a weapon, a menu.
typedef uint64_t FoleyRig;

// How a line or a conversation is said. All zeros leaves it as its table has it.
typedef struct {
  // `sizeof` this struct.
  uint32_t size;
  // Whether it has a `priority`.
  bool has_priority;
  // In place of its lines' own.
  int32_t priority;
  // Whether it has a `position`.
  bool is_placed;
  // Where those of its lines come from that no rig says.
  FoleyVector position;
  // The rig that says it, or zero.
  FoleyRig rig;
  // In place of its first line's own, or null.
  FoleyText channel;
  // The line that a conversation starts from, or null.
  FoleyText first_line;
  // The seconds that it may wait, in place of its first line's own; or zero.
  double max_wait;
} FoleySay;

// A line or a conversation that has been asked for.
typedef uint64_t FoleySpeech;

// What an engine holds, and what has gone wrong since it started.
typedef struct {
  // `sizeof` this struct.
  uint32_t size;
  // The rate that it mixes at, and counts frames in.
  uint32_t rate;
  // The channels of its speakers.
  uint32_t channels;
  // Instances that exist.
  uint64_t instances;
  // Voices that exist.
  uint64_t voices;
  // Those of them that are rendered.
  uint64_t real_voices;
  // Emitters that exist.
  uint64_t emitters;
  // The memory that sounds take.
  uint64_t sound_bytes;
  // Times that a stream was late.
  uint64_t dropouts;
  // Commands that had no effect.
  uint64_t refusals;
} FoleyStats;

// A moving point that sounds can follow.
typedef uint64_t FoleyAnchor;

// One play of an event, a pack or a sound. It is stale from the update after the one that tells of its end.
typedef uint64_t FoleyInstance;

// How something is played. Start from `FOLEY_PLAY_INIT`.
typedef struct {
  // `sizeof` this struct.
  uint32_t size;
  // A linear gain; usually 1.
  float volume;
  // A factor on its speed; usually 1.
  float pitch;
  // Whether it has a `position`.
  bool is_placed;
  // Where it is.
  FoleyVector position;
  // The way that its cone faces; all zeros for none.
  FoleyVector direction;
  // An anchor for it to follow, or zero.
  FoleyAnchor parent;
  // A bus in place of its own, or null.
  FoleyText bus;
  // The source that its `live` clips play in place of their own, or null.
  FoleyText live;
  // What `foley_save_music` gave, for its music to go on from; or null.
  FoleyText restore;
  // Values of its own for parameters, as a JSON object of numbers and labels; or null.
  FoleyText parameters;
  // The seconds that it takes to reach its volume.
  double fade_in;
  // The seconds into it at which it starts.
  double offset;
  // An instance whose next beat it waits for, or zero.
  FoleyInstance sync_to;
  // From 0 for clear, to 1 for behind a wall.
  float occlusion;
  // Whether it waits for a bar rather than a beat.
  bool syncs_to_bar;
  // Whether it starts over until it is stopped.
  bool loops;
  // Whether it plays on while its bus is paused.
  bool ignores_pause;
  // Whether `foley_level` follows it.
  bool is_metered;
} FoleyPlay;

// How an instance is doing.
typedef struct {
  // `sizeof` this struct.
  uint32_t size;
  // Whether it is paused.
  bool is_paused;
  // Whether it only keeps time, as it cannot be heard.
  bool is_virtual;
  // The seconds that it has played.
  double position;
} FoleyStatus;

// Takes the samples of a live source.
typedef uint64_t FoleyWriter;

// A microphone that is listening.
typedef uint64_t FoleyMicrophone;

// Gives the samples of a bus.
typedef uint64_t FoleyTap;

// A bus's level of late, as linear gains.
typedef struct {
  // `sizeof` this struct.
  uint32_t size;
  // Its highest sample.
  float peak;
  // Its root mean square.
  float rms;
} FoleyMeter;

// Measures a bus's loudness and spectrum.
typedef uint64_t FoleyAnalyzer;

// Loudness by EBU R 128, in LUFS. Silence is minus infinity.
typedef struct {
  // `sizeof` this struct.
  uint32_t size;
  // The highest peak so far, in decibels.
  float true_peak;
  // Of the last 0.4 s.
  double momentary;
  // Of the last 3 s.
  double short_term;
  // Of all so far.
  double integrated;
  // How widely it has varied, in decibels.
  float range;
} FoleyLoudness;

// Where an instance's music is.
typedef struct {
  // `sizeof` this struct.
  uint32_t size;
  // The bar of its segment, from 0.
  uint32_t bar;
  // The beat within the bar, from 0.
  double beat;
  // The tempo; zero if it has none now.
  double bpm;
  // The metre.
  uint32_t beats_per_bar;
  // Whether a bridge between two pieces leads.
  bool is_bridge;
  // The piece's name. It lasts as any text that a call gives.
  const char *piece;
} FoleyMusic;

// Says how much of the sound is blocked on the straight way between two points, from 0 to 1. It must not throw, and
// finds the engine busy.
typedef float (*FoleyOccluder)(FoleyVector listener, FoleyVector source, void *user);

// Something that has happened. What its kind does not name is zero or empty. Its texts last until the next update.
typedef struct {
  // `sizeof` this struct.
  uint32_t size;
  // What it tells of.
  FoleyNoticeKind kind;
  // The handle of an instance, an emitter, a speech or a load.
  uint64_t subject;
  // When it happened, or will.
  uint64_t frame;
  // When a caption ends.
  uint64_t end;
  // The bar, from 0.
  uint64_t bar;
  // The beat within the bar, from 0.
  uint32_t beat;
  // Whether a caption has the next two.
  bool is_placed;
  // Where it comes from, clockwise from ahead.
  float degrees;
  // How many metres away it is.
  float distance;
  // A name, as its kind says.
  const char *name;
  // A text, likewise.
  const char *text;
} FoleyNotice;

// How an engine starts. Zero or null leaves a field at its default.
typedef struct {
  // `sizeof` this struct.
  uint32_t size;
  // The rate that it mixes at; else the device's, or 48,000.
  uint32_t rate;
  // What every random choice follows from.
  uint64_t seed;
  // `device`, which is the default; `manual`, for a callback of your own; or `offline`, for tests and files, which
  // waits for streams. The last two have a renderer to take.
  FoleyText output;
  // `stereo`, `quad`, `5.1`, `7.1`, `5.1.2` or `7.1.4`; else the project's.
  FoleyText speakers;
  // `speakers`, `headphones` or `mono`; else the project's.
  FoleyText listening;
  // The language to start in; else the project's.
  FoleyText language;
  // The id of a device; else the system's default.
  FoleyText device;
  // A file to record the session in, for `foley render` to replay.
  FoleyText recording;
  // The frames in each of the device's callbacks.
  uint32_t buffer_frames;
  // Whether what is saved in the project's folder is taken in while playing.
  bool watches;
  // Whether to do without a real-time audio thread.
  bool avoids_real_time;
} FoleyConfig;

// How the device's callback is doing.
typedef struct {
  // `sizeof` this struct.
  uint32_t size;
  // The most frames that one callback has asked for of late.
  uint32_t buffer_frames;
  // The time spent rendering, as a share of the time that it made.
  float load;
  // The same for the slowest callback of late.
  float peak_load;
  // How many times a device has run out of samples.
  uint64_t underruns;
  // The seconds from a frame being mixed to its being heard.
  double latency;
  // Whether the callback's thread has real-time priority.
  bool is_real_time;
} FoleyOutputStats;

// The audio thread's half of an engine whose output is `manual` or `offline`.
typedef uint64_t FoleyRenderer;

// More about something that has happened. Start from `FOLEY_REQUEST_INIT`.
typedef struct {
  // `sizeof` this struct.
  uint32_t size;
  // A linear gain; usually 1.
  float volume;
  // A factor on its speed; usually 1.
  float pitch;
  // Whether it has a `position`.
  bool is_placed;
  // Where it is.
  FoleyVector position;
  // An anchor for it to follow, or zero.
  FoleyAnchor parent;
  // What it happened on, or null.
  FoleyText surface;
  // Tags with commas between them, in place of the rig's own; or null.
  FoleyText state;
  // Whether broader ids are left untried.
  bool is_exact;
  // Whether it is never placed, and plays on while its bus is paused.
  bool is_interface;
} FoleyRequest;

// Where a player hears from.
typedef struct {
  // `sizeof` this struct.
  uint32_t size;
  // Whether directions are taken from `camera`, as in a third-person game.
  bool has_camera;
  // Where it is.
  FoleyVector position;
  // The way that it faces; all zeros for -Z.
  FoleyVector forward;
  // The way that the top of its head points; all zeros for +Y.
  FoleyVector up;
  // Where its camera is.
  FoleyVector camera;
} FoleyListener;

// Queues commands for the engine's next update.
typedef uint64_t FoleySubmitter;

// More about a submitted post. Start from `FOLEY_CUE_INIT`.
typedef struct {
  // `sizeof` this struct.
  uint32_t size;
  // A linear gain; usually 1. Of impacts that merge, the loudest plays.
  float volume;
  // Whether it has a `position` in place of its object's.
  bool is_placed;
  // Where it is.
  FoleyVector position;
  // `general`, `ambient`, `impact`, `footstep`, `weapon`, `voice`, `music` or `ui`; or null for the first.
  FoleyText category;
  // `critical`, `normal` or `spam`; or null for its object's.
  FoleyText priority;
} FoleyCue;

// How an emitter starts. Start from `FOLEY_EMIT_INIT`.
typedef struct {
  // `sizeof` this struct.
  uint32_t size;
  // A linear gain; usually 1.
  float volume;
  // Where it is.
  FoleyVector position;
  // The way that its cone faces; all zeros for none.
  FoleyVector direction;
  // What it fills, as JSON such as `{"sphere": 3}`; or null.
  FoleyText shape;
  // How large it is for occlusion, in metres; zero for the usual size.
  float source_radius;
  // Whether it waits for `foley_play_emitter`.
  bool is_idle;
  // Whether `foley_update_with` casts rays for it.
  bool is_acoustic;
} FoleyEmit;

// A source that stands in the world.
typedef uint64_t FoleyEmitter;

// Rules from an entity's messages to sounds.
typedef uint64_t FoleyTrigger;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Loads an event, a pack or a sound before it returns, and gives its number, for a submitter.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_load(FoleyEngine engine, FoleyText name, uint32_t *playable);

// Gives the content banks that the settings name, loaded or not, one on each line. Those of languages are not among them.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_bank_names(FoleyEngine engine, const char **text);

// Loads its sounds in the background. A notice tells when that is over. `load` may be null.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_start_loading(FoleyEngine engine, FoleyText name, FoleyLoad *load);

// Gives whether it could play at once.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_is_loaded(FoleyEngine engine, FoleyText name, bool *is_loaded);

// Gives the longest that it can last, which may be infinity.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_length(FoleyEngine engine, FoleyText name, double *seconds);

// Loads a bank's file before it returns.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_load_bank(FoleyEngine engine, FoleyText path);

// Loads a bank from its bytes, which are copied.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_load_bank_bytes(FoleyEngine engine, const uint8_t *bytes, uint64_t length);

// Loads a bank's file in the background. A notice tells when that is over. `load` may be null.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_start_loading_bank(FoleyEngine engine, FoleyText path, FoleyLoad *load);

// The same from its bytes, which are copied first.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_start_loading_bank_bytes(FoleyEngine engine, const uint8_t *bytes, uint64_t length, FoleyLoad *load);

// Gives how much of a load is done, from 0 to 1.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_load_progress(FoleyEngine engine, FoleyLoad load, float *share);

// Unloads the bank of this name.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_unload_bank(FoleyEngine engine, FoleyText name);

// Decodes the bytes of a sound file, such as a player's own, to be played by `name`.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_add_sound(FoleyEngine engine, FoleyText name, const uint8_t *bytes, uint64_t length);

// Says a line, one of a group, or a conversation. `options` and `speech` may be null.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_say(FoleyEngine engine, FoleyText name, const FoleySay *options, FoleySpeech *speech);

// Cuts its present line short.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_skip_line(FoleyEngine engine, FoleySpeech speech);

// Pauses it.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_pause_speech(FoleyEngine engine, FoleySpeech speech);

// Has it go on.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_resume_speech(FoleyEngine engine, FoleySpeech speech);

// Stops it.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_stop_speech(FoleyEngine engine, FoleySpeech speech);

// Stops all that is being said, or waits to be.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_stop_all_speech(FoleyEngine engine);

// Gives whether anything is being said, or waits to be.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_is_speaking(FoleyEngine engine, bool *is_speaking);

// Gives what has been said, for a saved game.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_save_said(FoleyEngine engine, const char **text);

// Goes back to that.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_restore_said(FoleyEngine engine, FoleyText saved);

// Has later plays take their sounds from this language.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_language(FoleyEngine engine, FoleyText tag);

// Gives captions this language, or with null that of the sounds.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_caption_language(FoleyEngine engine, FoleyText tag);

// Gives the project's languages, one on each line.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_languages(FoleyEngine engine, const char **text);

// Fills `stats`.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_stats(FoleyEngine engine, FoleyStats *stats);

// Gives the errors and warnings that were found when the project was loaded, one on each line.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_problems(FoleyEngine engine, const char **text);

// Gives the earliest frame at which a command given now can take hold.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_now(FoleyEngine engine, uint64_t *frame);

// Gives the frame that is at the speakers now.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_heard(FoleyEngine engine, uint64_t *frame);

// Has later commands wait for `frame`, until this is called with zero or the engine is updated. A sound starts on
// exactly that frame.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_schedule(FoleyEngine engine, uint64_t frame);

// Turns the log of decisions on or off.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_tracing(FoleyEngine engine, bool is_on);

// Gives the decisions that were logged since the last call, each as a line of JSON.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_take_trace(FoleyEngine engine, const char **text);

// Plays an event, a pack or a sound. `options` and `instance` may be null.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_play(FoleyEngine engine, FoleyText name, const FoleyPlay *options, FoleyInstance *instance);

// Stops it, with its clips' own fades.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_stop(FoleyEngine engine, FoleyInstance instance);

// Fades it out, and stops it.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_fade_out(FoleyEngine engine, FoleyInstance instance, double seconds);

// Lets it come to its own end: a loop completes its pass, and a repeat starts no more.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_finish(FoleyEngine engine, FoleyInstance instance);

// Pauses it, after a fade of so many seconds.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_pause(FoleyEngine engine, FoleyInstance instance, double fade);

// Has it go on.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_resume(FoleyEngine engine, FoleyInstance instance, double fade);

// Moves its playhead.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_seek(FoleyEngine engine, FoleyInstance instance, double seconds);

// Moves its volume to a linear gain, in so many seconds.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_volume(FoleyEngine engine, FoleyInstance instance, float volume, double fade);

// Moves its pitch to a factor on its speed.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_pitch(FoleyEngine engine, FoleyInstance instance, float pitch, double fade);

// Moves it.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_position(FoleyEngine engine, FoleyInstance instance, FoleyVector position);

// Turns its cone.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_direction(FoleyEngine engine, FoleyInstance instance, FoleyVector direction);

// Puts it behind a wall, from 0 to 1.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_occlusion(FoleyEngine engine, FoleyInstance instance, float amount, double fade);

// Puts it behind a pillar, from 0 to 1. That leaves its sends alone.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_obstruction(FoleyEngine engine, FoleyInstance instance, float amount, double fade);

// Gives it a value of its own for a parameter.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_instance_parameter(FoleyEngine engine, FoleyInstance instance, FoleyText name, float value);

// The same, for a parameter that has labels.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_instance_label(FoleyEngine engine, FoleyInstance instance, FoleyText name, FoleyText label);

// Gives whether it has yet to end. A stale handle is simply not alive.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_is_alive(FoleyEngine engine, FoleyInstance instance, bool *is_alive);

// Fills `status`.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_status(FoleyEngine engine, FoleyInstance instance, FoleyStatus *status);

// Gives the level of a line or of a metered play, for a mouth to follow.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_level(FoleyEngine engine, FoleyInstance instance, float *level);

// Gives the frame of its next beat or bar, for `foley_schedule`.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_next_beat(FoleyEngine engine, FoleyInstance instance, bool is_bar, uint64_t *frame);

// Opens a source for `live` clips to play. A person's voice is left out of recordings. It keeps `latency` seconds in
// hand, or with zero the usual.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_open_live(FoleyEngine engine, FoleyText name, uint32_t rate, uint32_t channels, bool is_voice, double latency, FoleyWriter *writer);

// Closes that source at once.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_close_live(FoleyEngine engine, FoleyText name);

// Pushes `length` interleaved samples, and gives how many frames there was room for. `taken` may be null.
//
// Threads: any, one call on the object at a time. It never waits.
FoleyResult foley_writer_push(FoleyWriter writer, const float *samples, uint64_t length, uint64_t *taken);

// Gives how much waits to be played.
//
// Threads: any, one call on the object at a time. It never waits.
FoleyResult foley_writer_buffered(FoleyWriter writer, double *seconds);

// Frees it.
//
// Threads: any, one call on the object at a time.
FoleyResult foley_writer_close(FoleyWriter writer);

// Makes the microphone with this id, or with null the default, a live source.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_open_microphone(FoleyEngine engine, FoleyText name, FoleyText id, FoleyMicrophone *microphone);

// Gives whether the device has gone.
//
// Threads: any number at once. It never waits.
FoleyResult foley_microphone_has_failed(FoleyMicrophone microphone, bool *has_failed);

// Lets go of the device.
//
// Threads: any, one call on the object at a time.
FoleyResult foley_microphone_close(FoleyMicrophone microphone);

// Starts to copy what a bus gives, as for a video.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_open_tap(FoleyEngine engine, FoleyText bus, FoleyTap *tap);

// Fills up to `length` interleaved samples, and gives how many frames that was.
//
// Threads: any, one call on the object at a time. It never waits.
FoleyResult foley_tap_read(FoleyTap tap, float *samples, uint64_t length, uint64_t *frames);

// Stops it, and frees it.
//
// Threads: any, one call on the object at a time.
FoleyResult foley_tap_close(FoleyTap tap);

// Sets a parameter for everything that has no value of its own.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_parameter(FoleyEngine engine, FoleyText name, float value);

// The same, for a parameter that has labels.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_label(FoleyEngine engine, FoleyText name, FoleyText label);

// Gives the value that was last set, by the game or by an action.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_parameter(FoleyEngine engine, FoleyText name, float *value);

// Moves a bus's fader to a linear gain, in so many seconds.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_bus_volume(FoleyEngine engine, FoleyText bus, float volume, double fade);

// Sets the player's own volume for it, from an options menu.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_player_volume(FoleyEngine engine, FoleyText bus, float volume);

// Moves the pitch of all that plays under it.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_bus_pitch(FoleyEngine engine, FoleyText bus, float pitch, double fade);

// Moves the level of one of its sends.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_bus_send(FoleyEngine engine, FoleyText bus, FoleyText to, float gain, double fade);

// Moves a setting of one of its effects.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_bus_effect(FoleyEngine engine, FoleyText bus, FoleyText effect, FoleyText setting, float value, double fade);

// Mutes it, or lets it be heard.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_bus_muted(FoleyEngine engine, FoleyText bus, bool is_muted);

// Solos it, or stops that.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_bus_soloed(FoleyEngine engine, FoleyText bus, bool is_soloed);

// Has its instances hold their place, or go on.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_bus_paused(FoleyEngine engine, FoleyText bus, bool is_paused, double fade);

// Stops every instance on it and under it. With a negative `fade`, they have their clips' own.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_stop_bus(FoleyEngine engine, FoleyText bus, double fade);

// Adds a bus, from JSON as `foley.json` has it.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_add_bus(FoleyEngine engine, FoleyText json);

// Removes it, and all under it.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_remove_bus(FoleyEngine engine, FoleyText bus);

// Fades a snapshot in as far as `intensity`; zero releases it. With a negative `fade`, it has its own.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_snapshot(FoleyEngine engine, FoleyText name, float intensity, double fade);

// Fills `meter`.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_meter(FoleyEngine engine, FoleyText bus, FoleyMeter *meter);

// Starts to measure a bus. Read it at least every four seconds.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_open_analyzer(FoleyEngine engine, FoleyText bus, FoleyAnalyzer *analyzer);

// Fills `loudness`.
//
// Threads: any, one call on the object at a time.
FoleyResult foley_analyzer_loudness(FoleyAnalyzer analyzer, FoleyLoudness *loudness);

// Fills `length` bands of equal width in octaves, in decibels.
//
// Threads: any, one call on the object at a time.
FoleyResult foley_analyzer_spectrum(FoleyAnalyzer analyzer, float *bands, uint64_t length);

// Stops it, and frees it.
//
// Threads: any, one call on the object at a time.
FoleyResult foley_analyzer_close(FoleyAnalyzer analyzer);

// Fills `music`.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_music(FoleyEngine engine, FoleyInstance instance, FoleyMusic *music);

// Plays one of its stingers.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_stinger(FoleyEngine engine, FoleyInstance instance, FoleyText name);

// Has its beats, cues and pieces also told so long before they come.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_notify_ahead(FoleyEngine engine, FoleyInstance instance, double seconds);

// Gives its place, for a saved game.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_save_music(FoleyEngine engine, FoleyInstance instance, const char **text);

// Call it once a frame. It gives how many notices there are, unless `notices` is null.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_update(FoleyEngine engine, uint32_t *notices);

// Like `foley_update`, and casts this frame's rays for acoustic emitters. `occluder` is called on this thread, with
// `user`.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_update_with(FoleyEngine engine, FoleyOccluder occluder, void *user, uint32_t *notices);

// Fills `notice` with one of the latest update's.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_notice(FoleyEngine engine, uint32_t index, FoleyNotice *notice);

// Gives the library's version, such as `0.1.0`.
//
// Threads: any.
FoleyResult foley_version(const char **text);

// Opens a project's folder, or a folder of its banks. `config` may be null. Up to 64 engines can be open.
//
// Threads: any.
FoleyResult foley_open(FoleyText folder, const FoleyConfig *config, FoleyEngine *engine);

// Opens an engine from the bytes of an init bank, which are copied. Load the other banks after it.
//
// Threads: any.
FoleyResult foley_open_init_bank(const uint8_t *bytes, uint64_t length, const FoleyConfig *config, FoleyEngine *engine);

// Fades out whatever is sounding, and frees the engine. On a device it waits for the fade.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_close(FoleyEngine engine);

// Gives the devices that can play, as a JSON list of objects with `id`, `name` and `isDefault`. It can take a moment.
//
// Threads: any.
FoleyResult foley_list_devices(const char **text);

// Gives those that can record, likewise.
//
// Threads: any.
FoleyResult foley_list_microphones(const char **text);

// Moves the sound to the device with this id, or with null to the default.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_device(FoleyEngine engine, FoleyText id);

// Opens the device again with about so many frames in each callback, or with zero its usual number.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_buffer_frames(FoleyEngine engine, uint32_t frames);

// Fades out, lets go of the device and stops time; or goes on from there.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_suspended(FoleyEngine engine, bool is_suspended);

// Fills `stats`. They are absent for an engine that has a renderer.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_output_stats(FoleyEngine engine, FoleyOutputStats *stats);

// Gives the engine's renderer, once. It has to be closed apart from its engine, and is silent after that has gone.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_take_renderer(FoleyEngine engine, FoleyRenderer *renderer);

// Has it convert to another rate or number of channels than its engine's. This allocates.
//
// Threads: any, one call on the object at a time.
FoleyResult foley_renderer_prepare(FoleyRenderer renderer, uint32_t rate, uint32_t channels);

// Fills `length` samples, interleaved. If it fails, they are silent.
//
// Threads: any, one call on the renderer at a time. It never waits, allocates or frees.
FoleyResult foley_renderer_render(FoleyRenderer renderer, float *samples, uint64_t length);

// Says how long it is until the next sample is heard. Call it before each render, for `foley_heard`.
//
// Threads: any, one call on the renderer at a time. It never waits, allocates or frees.
FoleyResult foley_renderer_set_latency(FoleyRenderer renderer, double seconds);

// Frees it. Stop your callback first.
//
// Threads: any, one call on the object at a time.
FoleyResult foley_renderer_close(FoleyRenderer renderer);

// Why this thread's latest call that did not succeed ended so. It lasts until the thread's next such call.
//
// Threads: any.
const char *foley_message(void);

// Adds a rig with this profile. With a `name`, which may be null, its random choices do not depend on what other rigs
// there are.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_add_rig(FoleyEngine engine, FoleyText profile, FoleyText name, FoleyRig *rig);

// Removes it. Its loops stop, and its one-shots ring out.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_remove_rig(FoleyEngine engine, FoleyRig rig);

// Says that something has happened, such as `player.footstep`. `options` and `instance` may be null.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_post(FoleyEngine engine, FoleyRig rig, FoleyText event, const FoleyRequest *options, FoleyInstance *instance);

// Starts its loop for an id, likewise.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_start_loop(FoleyEngine engine, FoleyRig rig, FoleyText event, const FoleyRequest *options, FoleyInstance *instance);

// Stops that loop. It is absent if it is not running.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_stop_loop(FoleyEngine engine, FoleyRig rig, FoleyText event);

// Lets that loop come to its own end.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_finish_loop(FoleyEngine engine, FoleyRig rig, FoleyText event);

// Like `foley_play`, from the rig's place and with its parameters.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_play_on_rig(FoleyEngine engine, FoleyRig rig, FoleyText name, const FoleyPlay *options, FoleyInstance *instance);

// Moves it.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_rig_position(FoleyEngine engine, FoleyRig rig, FoleyVector position);

// Sets its tags, with commas between them.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_rig_state(FoleyEngine engine, FoleyRig rig, FoleyText tags);

// Gives it another profile.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_rig_profile(FoleyEngine engine, FoleyRig rig, FoleyText profile);

// Gives it a value of its own for a parameter.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_rig_parameter(FoleyEngine engine, FoleyRig rig, FoleyText name, float value);

// The same, for a parameter that has labels.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_rig_label(FoleyEngine engine, FoleyRig rig, FoleyText name, FoleyText label);

// Sets whether it takes requests.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_rig_enabled(FoleyEngine engine, FoleyRig rig, bool is_enabled);

// Has its sounds come from an anchor, or with zero from itself.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_rig_socket(FoleyEngine engine, FoleyRig rig, FoleyAnchor anchor);

// Sets the speaker whose lines it says, or with null none.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_rig_speaker(FoleyEngine engine, FoleyRig rig, FoleyText speaker);

// Adds or moves one of four listeners. Null removes any but the first.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_listener(FoleyEngine engine, uint32_t index, const FoleyListener *listener);

// Sets what the player listens on: `speakers`, `headphones` or `mono`.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_listening(FoleyEngine engine, FoleyText listening);

// Adds a point for sounds to follow.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_add_anchor(FoleyEngine engine, FoleyVector position, FoleyAnchor *anchor);

// Moves it, and at the next update all that follows it.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_anchor_position(FoleyEngine engine, FoleyAnchor anchor, FoleyVector position);

// Removes it.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_remove_anchor(FoleyEngine engine, FoleyAnchor anchor);

// Adds or replaces a room, from the keys that a script's `room` step has.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_room(FoleyEngine engine, FoleyText name, FoleyText json);

// Removes it.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_remove_room(FoleyEngine engine, FoleyText name);

// Gives the name of the room that holds a point.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_room_at(FoleyEngine engine, FoleyVector position, const char **text);

// Adds or replaces a portal, from the keys that a script's `portal` step has.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_portal(FoleyEngine engine, FoleyText name, FoleyText json);

// Swings it, from 0 for shut to 1 for wide open.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_portal_open(FoleyEngine engine, FoleyText name, float open);

// Removes it, and leaves a wall.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_remove_portal(FoleyEngine engine, FoleyText name);

// Gives a submitter, which all threads can share.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_open_submitter(FoleyEngine engine, FoleySubmitter *submitter);

// Gives a parameter's number, for a submitter.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_parameter_id(FoleyEngine engine, FoleyText name, uint16_t *id);

// Adds an object to post from, whose commands are `critical`, `spam`, or with null `normal`.
//
// Threads: any number at once. It never waits.
FoleyResult foley_submitter_register(FoleySubmitter submitter, FoleyText priority, uint64_t *object);

// Removes it.
//
// Threads: any number at once. It never waits.
FoleyResult foley_submitter_unregister(FoleySubmitter submitter, uint64_t object);

// Moves it.
//
// Threads: any number at once. It never waits.
FoleyResult foley_submitter_set_position(FoleySubmitter submitter, uint64_t object, FoleyVector position);

// Gives it a value of its own for a parameter.
//
// Threads: any number at once. It never waits.
FoleyResult foley_submitter_set_parameter(FoleySubmitter submitter, uint64_t object, uint16_t id, float value);

// Sets a parameter for everything that has no value of its own.
//
// Threads: any number at once. It never waits.
FoleyResult foley_submitter_set_global_parameter(FoleySubmitter submitter, uint16_t id, float value);

// Plays what `foley_load` has numbered. `options` and `playing` may be null.
//
// Threads: any number at once. It never waits.
FoleyResult foley_submitter_post(FoleySubmitter submitter, uint64_t object, uint32_t playable, const FoleyCue *options, uint64_t *playing);

// Stops a post. With a negative `fade`, it has its clips' own.
//
// Threads: any number at once. It never waits.
FoleyResult foley_submitter_stop(FoleySubmitter submitter, uint64_t playing, double fade);

// Frees it, once no thread uses it.
//
// Threads: any, one call on the object at a time.
FoleyResult foley_submitter_close(FoleySubmitter submitter);

// Adds an emitter of an event, a pack or a sound. One that loops in 3D costs nothing while it is far away.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_add_emitter(FoleyEngine engine, FoleyText name, const FoleyEmit *options, FoleyEmitter *emitter);

// Adds one from the JSON that a scene keeps, which may have its event in place.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_add_saved_emitter(FoleyEngine engine, FoleyText json, FoleyVector position, FoleyEmitter *emitter);

// Removes it, and cuts its sound.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_remove_emitter(FoleyEngine engine, FoleyEmitter emitter);

// Plays it.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_play_emitter(FoleyEngine engine, FoleyEmitter emitter);

// Stops it.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_stop_emitter(FoleyEngine engine, FoleyEmitter emitter);

// Lets it come to its own end.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_finish_emitter(FoleyEngine engine, FoleyEmitter emitter);

// Fades it out.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_fade_out_emitter(FoleyEngine engine, FoleyEmitter emitter, double seconds);

// Moves it.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_emitter_position(FoleyEngine engine, FoleyEmitter emitter, FoleyVector position);

// Turns its cone.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_emitter_direction(FoleyEngine engine, FoleyEmitter emitter, FoleyVector direction);

// Moves its volume to a linear gain, in so many seconds.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_emitter_volume(FoleyEngine engine, FoleyEmitter emitter, float volume, double fade);

// Gives it a shape, or with null makes it a point.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_emitter_shape(FoleyEngine engine, FoleyEmitter emitter, FoleyText json);

// Gives it a value of its own for a parameter.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_emitter_parameter(FoleyEngine engine, FoleyEmitter emitter, FoleyText name, float value);

// The same, for a parameter that has labels.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_emitter_label(FoleyEngine engine, FoleyEmitter emitter, FoleyText name, FoleyText label);

// Gives whether it has an instance, rather than being idle or dormant.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_is_emitter_sounding(FoleyEngine engine, FoleyEmitter emitter, bool *is_sounding);

// Adds a trigger, from the JSON that has its `rules`.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_add_trigger(FoleyEngine engine, FoleyText json, FoleyVector position, FoleyTrigger *trigger);

// Sends it a message.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_send(FoleyEngine engine, FoleyTrigger trigger, FoleyText message);

// Moves it.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_set_trigger_position(FoleyEngine engine, FoleyTrigger trigger, FoleyVector position);

// Removes it, and cuts all that it started.
//
// Threads: any, one call on the engine at a time.
FoleyResult foley_remove_trigger(FoleyEngine engine, FoleyTrigger trigger);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* FOLEY_H */

// Initialisers for the structs whose usual values are not all zeros.
#define FOLEY_PLAY_INIT { .size = sizeof(FoleyPlay), .volume = 1, .pitch = 1 }
#define FOLEY_REQUEST_INIT { .size = sizeof(FoleyRequest), .volume = 1, .pitch = 1 }
#define FOLEY_EMIT_INIT { .size = sizeof(FoleyEmit), .volume = 1 }
#define FOLEY_CUE_INIT { .size = sizeof(FoleyCue), .volume = 1 }
