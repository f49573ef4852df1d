// Foley for C#. `cargo xtask capi --write` makes this file from foley.h, whose rules hold here too.
//
// A mistake throws FoleyException. A refusal does not: the call returns false, null or None, and FoleyLibrary.Message
// says why.

using System;
using System.Runtime.InteropServices;

namespace Foley
{
    /// <summary>A call was wrong, or something could not be opened.</summary>
    public sealed class FoleyException : Exception
    {
        internal FoleyException(FoleyResult result) : base(FoleyLibrary.Message) { Result = result; }

        /// <summary>The library's code.</summary>
        public FoleyResult Result { get; }
    }

    /// <summary>A position or a direction. Space is right-handed, so negate Unity's Z.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct FoleyVector
    {
        /// <summary>To the right.</summary>
        public double X;
        /// <summary>Up.</summary>
        public double Y;
        /// <summary>Backwards.</summary>
        public double Z;

        /// <summary>From its three parts.</summary>
        public FoleyVector(double x, double y, double z) { X = x; Y = y; Z = z; }
    }

    /// <summary>How much of the sound is blocked between two points, from 0 to 1. It must not throw. With IL2CPP it has
    /// to be a static method that is marked MonoPInvokeCallback.</summary>
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate float FoleyOccluder(FoleyVector listener, FoleyVector source, IntPtr user);

    public static partial class FoleyLibrary
    {
        /// <summary>Why this thread's latest call that did not succeed ended so.</summary>
        public static string Message => Marshal.PtrToStringUTF8(Native.foley_message());
    }

    internal static partial class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "foley_capi";
#endif

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern IntPtr foley_message();

        internal static bool IsDone(FoleyResult result)
        {
            if (result < 0) throw new FoleyException(result);
            return result == FoleyResult.Ok;
        }

        internal static void Need(FoleyResult result)
        {
            if (result != FoleyResult.Ok) throw new FoleyException(result);
        }
    }

    /// <summary>Zero is success. A code above zero is a refusal: the call had no effect, as happens in any game. One below zero is a mistake. Later versions may add codes of both kinds.</summary>
    public enum FoleyResult
    {
        /// <summary>It was done.</summary>
        Ok = 0,
        /// <summary>For a reason that has no code of its own.</summary>
        Refused = 1,
        /// <summary>What the handle stood for has ended or been removed, or it is not of that kind or that engine.</summary>
        Stale = 2,
        /// <summary>Nothing has that name.</summary>
        UnknownName = 3,
        /// <summary>A number is NaN, or outside its range.</summary>
        InvalidNumber = 4,
        /// <summary>A cooldown, a polyphony or a limit on instances stands in the way.</summary>
        Limited = 5,
        /// <summary>It would be too far away to hear.</summary>
        OutOfRange = 6,
        /// <summary>Its sounds are not loaded.</summary>
        NotLoaded = 7,
        /// <summary>A pool, a queue or a table is full.</summary>
        Full = 8,
        /// <summary>There is no such value at present.</summary>
        Absent = 9,
        /// <summary>A pointer that is needed is null.</summary>
        Null = -1,
        /// <summary>A text is not UTF-8.</summary>
        BadText = -2,
        /// <summary>The handle of an engine, or of another object that has a `close`, is closed or was never one.</summary>
        BadHandle = -3,
        /// <summary>A struct's `size` is too small, or a word or a count is not one that the call takes.</summary>
        BadArgument = -4,
        /// <summary>A project, a bank or some JSON has errors, or a file or a device cannot be opened.</summary>
        Invalid = -5,
        /// <summary>The object is in another call, on this thread or another.</summary>
        Busy = -6,
        /// <summary>Foley has a bug. The object that met it can now only be closed.</summary>
        Panic = -7,
    }

    /// <summary>What a notice tells of. Later versions may add kinds.</summary>
    public enum FoleyNoticeKind
    {
        /// <summary>One that this header has no kind for. Pass it over.</summary>
        Other = 0,
        /// <summary>The instance `subject` starts on `frame`.</summary>
        Started = 1,
        /// <summary>The instance is over from `frame`. `name` is `finished`, `stopped` or `stolen`.</summary>
        Ended = 2,
        /// <summary>The emitter `subject` has played to its end.</summary>
        EmitterEnded = 3,
        /// <summary>The emitter was stopped, faded out or stolen from.</summary>
        EmitterSilent = 4,
        /// <summary>The instance passed `beat` of `bar`, on `frame`.</summary>
        Beat = 5,
        /// <summary>The instance passed the marker or cue `name`, on `frame`.</summary>
        Marker = 6,
        /// <summary>The piece `name` of the instance's music came in, on `frame`.</summary>
        Piece = 7,
        /// <summary>A beat is about to come.</summary>
        BeatAhead = 8,
        /// <summary>A cue is about to come.</summary>
        MarkerAhead = 9,
        /// <summary>A piece is about to come in.</summary>
        PieceAhead = 10,
        /// <summary>`name` says `text`, from `frame` to `end`. The subject is its instance.</summary>
        Caption = 11,
        /// <summary>The speech `subject` is over. `name` is `finished`, `stopped`, `interrupted`, `dropped` or `refused`.</summary>
        Said = 12,
        /// <summary>The load `subject` is over. `text` has its problems, if it failed.</summary>
        Loaded = 13,
        /// <summary>The instance's stream was late, on `frame`.</summary>
        Dropout = 14,
        /// <summary>The output has found a device, or lost one, as `text` says.</summary>
        Device = 15,
        /// <summary>The files in `text`, one on each line, have been taken in.</summary>
        Reloaded = 16,
        /// <summary>Something that was loaded or named has the problem in `text`.</summary>
        Problem = 17,
        /// <summary>What `text` says has gone wrong, and the rest plays on.</summary>
        Fault = 18,
    }

    /// <summary>How a line or a conversation is said. All zeros leaves it as its table has it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public sealed class FoleySay
    {
        internal uint Size = (uint)Marshal.SizeOf<FoleySay>();
        /// <summary>Whether it has a `priority`.</summary>
        [MarshalAs(UnmanagedType.I1)] public bool HasPriority;
        /// <summary>In place of its lines' own.</summary>
        public int Priority;
        /// <summary>Whether it has a `position`.</summary>
        [MarshalAs(UnmanagedType.I1)] public bool IsPlaced;
        /// <summary>Where those of its lines come from that no rig says.</summary>
        public FoleyVector Position;
        /// <summary>The rig that says it, or zero.</summary>
        public FoleyRig Rig;
        /// <summary>In place of its first line's own, or null.</summary>
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string Channel;
        /// <summary>The line that a conversation starts from, or null.</summary>
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string FirstLine;
        /// <summary>The seconds that it may wait, in place of its first line's own; or zero.</summary>
        public double MaxWait;
    }

    /// <summary>What an engine holds, and what has gone wrong since it started.</summary>
    public struct FoleyStats
    {
        /// <summary>The rate that it mixes at, and counts frames in.</summary>
        public readonly uint Rate;
        /// <summary>The channels of its speakers.</summary>
        public readonly uint Channels;
        /// <summary>Instances that exist.</summary>
        public readonly ulong Instances;
        /// <summary>Voices that exist.</summary>
        public readonly ulong Voices;
        /// <summary>Those of them that are rendered.</summary>
        public readonly ulong RealVoices;
        /// <summary>Emitters that exist.</summary>
        public readonly ulong Emitters;
        /// <summary>The memory that sounds take.</summary>
        public readonly ulong SoundBytes;
        /// <summary>Times that a stream was late.</summary>
        public readonly ulong Dropouts;
        /// <summary>Commands that had no effect.</summary>
        public readonly ulong Refusals;

        [StructLayout(LayoutKind.Sequential)]
        internal struct Raw
        {
            public uint Size;
            public uint Rate;
            public uint Channels;
            public ulong Instances;
            public ulong Voices;
            public ulong RealVoices;
            public ulong Emitters;
            public ulong SoundBytes;
            public ulong Dropouts;
            public ulong Refusals;
        }

        internal FoleyStats(Raw raw)
        {
            Rate = raw.Rate;
            Channels = raw.Channels;
            Instances = raw.Instances;
            Voices = raw.Voices;
            RealVoices = raw.RealVoices;
            Emitters = raw.Emitters;
            SoundBytes = raw.SoundBytes;
            Dropouts = raw.Dropouts;
            Refusals = raw.Refusals;
        }
    }

    /// <summary>How something is played.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public sealed class FoleyPlay
    {
        internal uint Size = (uint)Marshal.SizeOf<FoleyPlay>();
        /// <summary>A linear gain; usually 1.</summary>
        public float Volume = 1;
        /// <summary>A factor on its speed; usually 1.</summary>
        public float Pitch = 1;
        /// <summary>Whether it has a `position`.</summary>
        [MarshalAs(UnmanagedType.I1)] public bool IsPlaced;
        /// <summary>Where it is.</summary>
        public FoleyVector Position;
        /// <summary>The way that its cone faces; all zeros for none.</summary>
        public FoleyVector Direction;
        /// <summary>An anchor for it to follow, or zero.</summary>
        public FoleyAnchor Parent;
        /// <summary>A bus in place of its own, or null.</summary>
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string Bus;
        /// <summary>The source that its `live` clips play in place of their own, or null.</summary>
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string Live;
        /// <summary>What `foley_save_music` gave, for its music to go on from; or null.</summary>
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string Restore;
        /// <summary>Values of its own for parameters, as a JSON object of numbers and labels; or null.</summary>
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string Parameters;
        /// <summary>The seconds that it takes to reach its volume.</summary>
        public double FadeIn;
        /// <summary>The seconds into it at which it starts.</summary>
        public double Offset;
        /// <summary>An instance whose next beat it waits for, or zero.</summary>
        public FoleyInstance SyncTo;
        /// <summary>From 0 for clear, to 1 for behind a wall.</summary>
        public float Occlusion;
        /// <summary>Whether it waits for a bar rather than a beat.</summary>
        [MarshalAs(UnmanagedType.I1)] public bool SyncsToBar;
        /// <summary>Whether it starts over until it is stopped.</summary>
        [MarshalAs(UnmanagedType.I1)] public bool Loops;
        /// <summary>Whether it plays on while its bus is paused.</summary>
        [MarshalAs(UnmanagedType.I1)] public bool IgnoresPause;
        /// <summary>Whether `foley_level` follows it.</summary>
        [MarshalAs(UnmanagedType.I1)] public bool IsMetered;
    }

    /// <summary>How an instance is doing.</summary>
    public struct FoleyStatus
    {
        /// <summary>Whether it is paused.</summary>
        public readonly bool IsPaused;
        /// <summary>Whether it only keeps time, as it cannot be heard.</summary>
        public readonly bool IsVirtual;
        /// <summary>The seconds that it has played.</summary>
        public readonly double Position;

        [StructLayout(LayoutKind.Sequential)]
        internal struct Raw
        {
            public uint Size;
            [MarshalAs(UnmanagedType.I1)] public bool IsPaused;
            [MarshalAs(UnmanagedType.I1)] public bool IsVirtual;
            public double Position;
        }

        internal FoleyStatus(Raw raw)
        {
            IsPaused = raw.IsPaused;
            IsVirtual = raw.IsVirtual;
            Position = raw.Position;
        }
    }

    /// <summary>A bus's level of late, as linear gains.</summary>
    public struct FoleyMeter
    {
        /// <summary>Its highest sample.</summary>
        public readonly float Peak;
        /// <summary>Its root mean square.</summary>
        public readonly float Rms;

        [StructLayout(LayoutKind.Sequential)]
        internal struct Raw
        {
            public uint Size;
            public float Peak;
            public float Rms;
        }

        internal FoleyMeter(Raw raw)
        {
            Peak = raw.Peak;
            Rms = raw.Rms;
        }
    }

    /// <summary>Loudness by EBU R 128, in LUFS. Silence is minus infinity.</summary>
    public struct FoleyLoudness
    {
        /// <summary>The highest peak so far, in decibels.</summary>
        public readonly float TruePeak;
        /// <summary>Of the last 0.4 s.</summary>
        public readonly double Momentary;
        /// <summary>Of the last 3 s.</summary>
        public readonly double ShortTerm;
        /// <summary>Of all so far.</summary>
        public readonly double Integrated;
        /// <summary>How widely it has varied, in decibels.</summary>
        public readonly float Range;

        [StructLayout(LayoutKind.Sequential)]
        internal struct Raw
        {
            public uint Size;
            public float TruePeak;
            public double Momentary;
            public double ShortTerm;
            public double Integrated;
            public float Range;
        }

        internal FoleyLoudness(Raw raw)
        {
            TruePeak = raw.TruePeak;
            Momentary = raw.Momentary;
            ShortTerm = raw.ShortTerm;
            Integrated = raw.Integrated;
            Range = raw.Range;
        }
    }

    /// <summary>Where an instance's music is.</summary>
    public struct FoleyMusic
    {
        /// <summary>The bar of its segment, from 0.</summary>
        public readonly uint Bar;
        /// <summary>The beat within the bar, from 0.</summary>
        public readonly double Beat;
        /// <summary>The tempo; zero if it has none now.</summary>
        public readonly double Bpm;
        /// <summary>The metre.</summary>
        public readonly uint BeatsPerBar;
        /// <summary>Whether a bridge between two pieces leads.</summary>
        public readonly bool IsBridge;
        /// <summary>The piece's name. It lasts as any text that a call gives.</summary>
        public readonly string Piece;

        [StructLayout(LayoutKind.Sequential)]
        internal struct Raw
        {
            public uint Size;
            public uint Bar;
            public double Beat;
            public double Bpm;
            public uint BeatsPerBar;
            [MarshalAs(UnmanagedType.I1)] public bool IsBridge;
            public IntPtr Piece;
        }

        internal FoleyMusic(Raw raw)
        {
            Bar = raw.Bar;
            Beat = raw.Beat;
            Bpm = raw.Bpm;
            BeatsPerBar = raw.BeatsPerBar;
            IsBridge = raw.IsBridge;
            Piece = Marshal.PtrToStringUTF8(raw.Piece);
        }
    }

    /// <summary>Something that has happened. What its kind does not name is zero or empty. Its texts last until the next update.</summary>
    public struct FoleyNotice
    {
        /// <summary>What it tells of.</summary>
        public readonly FoleyNoticeKind Kind;
        /// <summary>The handle of an instance, an emitter, a speech or a load.</summary>
        public readonly ulong Subject;
        /// <summary>When it happened, or will.</summary>
        public readonly ulong Frame;
        /// <summary>When a caption ends.</summary>
        public readonly ulong End;
        /// <summary>The bar, from 0.</summary>
        public readonly ulong Bar;
        /// <summary>The beat within the bar, from 0.</summary>
        public readonly uint Beat;
        /// <summary>Whether a caption has the next two.</summary>
        public readonly bool IsPlaced;
        /// <summary>Where it comes from, clockwise from ahead.</summary>
        public readonly float Degrees;
        /// <summary>How many metres away it is.</summary>
        public readonly float Distance;
        /// <summary>A name, as its kind says.</summary>
        public readonly string Name;
        /// <summary>A text, likewise.</summary>
        public readonly string Text;

        [StructLayout(LayoutKind.Sequential)]
        internal struct Raw
        {
            public uint Size;
            public FoleyNoticeKind Kind;
            public ulong Subject;
            public ulong Frame;
            public ulong End;
            public ulong Bar;
            public uint Beat;
            [MarshalAs(UnmanagedType.I1)] public bool IsPlaced;
            public float Degrees;
            public float Distance;
            public IntPtr Name;
            public IntPtr Text;
        }

        internal FoleyNotice(Raw raw)
        {
            Kind = raw.Kind;
            Subject = raw.Subject;
            Frame = raw.Frame;
            End = raw.End;
            Bar = raw.Bar;
            Beat = raw.Beat;
            IsPlaced = raw.IsPlaced;
            Degrees = raw.Degrees;
            Distance = raw.Distance;
            Name = Marshal.PtrToStringUTF8(raw.Name);
            Text = Marshal.PtrToStringUTF8(raw.Text);
        }
    }

    /// <summary>How an engine starts. Zero or null leaves a field at its default.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public sealed class FoleyConfig
    {
        internal uint Size = (uint)Marshal.SizeOf<FoleyConfig>();
        /// <summary>The rate that it mixes at; else the device's, or 48,000.</summary>
        public uint Rate;
        /// <summary>What every random choice follows from.</summary>
        public ulong Seed;
        /// <summary>`device`, which is the default; `manual`, for a callback of your own; or `offline`, for tests and files, which waits for streams. The last two have a renderer to take.</summary>
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string Output;
        /// <summary>`stereo`, `quad`, `5.1`, `7.1`, `5.1.2` or `7.1.4`; else the project's.</summary>
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string Speakers;
        /// <summary>`speakers`, `headphones` or `mono`; else the project's.</summary>
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string Listening;
        /// <summary>The language to start in; else the project's.</summary>
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string Language;
        /// <summary>The id of a device; else the system's default.</summary>
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string Device;
        /// <summary>A file to record the session in, for `foley render` to replay.</summary>
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string Recording;
        /// <summary>The frames in each of the device's callbacks.</summary>
        public uint BufferFrames;
        /// <summary>Whether what is saved in the project's folder is taken in while playing.</summary>
        [MarshalAs(UnmanagedType.I1)] public bool Watches;
        /// <summary>Whether to do without a real-time audio thread.</summary>
        [MarshalAs(UnmanagedType.I1)] public bool AvoidsRealTime;
    }

    /// <summary>How the device's callback is doing.</summary>
    public struct FoleyOutputStats
    {
        /// <summary>The most frames that one callback has asked for of late.</summary>
        public readonly uint BufferFrames;
        /// <summary>The time spent rendering, as a share of the time that it made.</summary>
        public readonly float Load;
        /// <summary>The same for the slowest callback of late.</summary>
        public readonly float PeakLoad;
        /// <summary>How many times a device has run out of samples.</summary>
        public readonly ulong Underruns;
        /// <summary>The seconds from a frame being mixed to its being heard.</summary>
        public readonly double Latency;
        /// <summary>Whether the callback's thread has real-time priority.</summary>
        public readonly bool IsRealTime;

        [StructLayout(LayoutKind.Sequential)]
        internal struct Raw
        {
            public uint Size;
            public uint BufferFrames;
            public float Load;
            public float PeakLoad;
            public ulong Underruns;
            public double Latency;
            [MarshalAs(UnmanagedType.I1)] public bool IsRealTime;
        }

        internal FoleyOutputStats(Raw raw)
        {
            BufferFrames = raw.BufferFrames;
            Load = raw.Load;
            PeakLoad = raw.PeakLoad;
            Underruns = raw.Underruns;
            Latency = raw.Latency;
            IsRealTime = raw.IsRealTime;
        }
    }

    /// <summary>More about something that has happened.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public sealed class FoleyRequest
    {
        internal uint Size = (uint)Marshal.SizeOf<FoleyRequest>();
        /// <summary>A linear gain; usually 1.</summary>
        public float Volume = 1;
        /// <summary>A factor on its speed; usually 1.</summary>
        public float Pitch = 1;
        /// <summary>Whether it has a `position`.</summary>
        [MarshalAs(UnmanagedType.I1)] public bool IsPlaced;
        /// <summary>Where it is.</summary>
        public FoleyVector Position;
        /// <summary>An anchor for it to follow, or zero.</summary>
        public FoleyAnchor Parent;
        /// <summary>What it happened on, or null.</summary>
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string Surface;
        /// <summary>Tags with commas between them, in place of the rig's own; or null.</summary>
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string State;
        /// <summary>Whether broader ids are left untried.</summary>
        [MarshalAs(UnmanagedType.I1)] public bool IsExact;
        /// <summary>Whether it is never placed, and plays on while its bus is paused.</summary>
        [MarshalAs(UnmanagedType.I1)] public bool IsInterface;
    }

    /// <summary>Where a player hears from.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public sealed class FoleyListener
    {
        internal uint Size = (uint)Marshal.SizeOf<FoleyListener>();
        /// <summary>Whether directions are taken from `camera`, as in a third-person game.</summary>
        [MarshalAs(UnmanagedType.I1)] public bool HasCamera;
        /// <summary>Where it is.</summary>
        public FoleyVector Position;
        /// <summary>The way that it faces; all zeros for -Z.</summary>
        public FoleyVector Forward;
        /// <summary>The way that the top of its head points; all zeros for +Y.</summary>
        public FoleyVector Up;
        /// <summary>Where its camera is.</summary>
        public FoleyVector Camera;
    }

    /// <summary>More about a submitted post.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public sealed class FoleyCue
    {
        internal uint Size = (uint)Marshal.SizeOf<FoleyCue>();
        /// <summary>A linear gain; usually 1. Of impacts that merge, the loudest plays.</summary>
        public float Volume = 1;
        /// <summary>Whether it has a `position` in place of its object's.</summary>
        [MarshalAs(UnmanagedType.I1)] public bool IsPlaced;
        /// <summary>Where it is.</summary>
        public FoleyVector Position;
        /// <summary>`general`, `ambient`, `impact`, `footstep`, `weapon`, `voice`, `music` or `ui`; or null for the first.</summary>
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string Category;
        /// <summary>`critical`, `normal` or `spam`; or null for its object's.</summary>
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string Priority;
    }

    /// <summary>How an emitter starts.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public sealed class FoleyEmit
    {
        internal uint Size = (uint)Marshal.SizeOf<FoleyEmit>();
        /// <summary>A linear gain; usually 1.</summary>
        public float Volume = 1;
        /// <summary>Where it is.</summary>
        public FoleyVector Position;
        /// <summary>The way that its cone faces; all zeros for none.</summary>
        public FoleyVector Direction;
        /// <summary>What it fills, as JSON such as `{"sphere": 3}`; or null.</summary>
        [MarshalAs(UnmanagedType.LPUTF8Str)] public string Shape;
        /// <summary>How large it is for occlusion, in metres; zero for the usual size.</summary>
        public float SourceRadius;
        /// <summary>Whether it waits for `foley_play_emitter`.</summary>
        [MarshalAs(UnmanagedType.I1)] public bool IsIdle;
        /// <summary>Whether `foley_update_with` casts rays for it.</summary>
        [MarshalAs(UnmanagedType.I1)] public bool IsAcoustic;
    }

    /// <summary>An engine that `foley_open` has given.</summary>
    public sealed class FoleyEngine : IDisposable
    {
        internal FoleyEngine(ulong handle) { Handle = handle; }

        /// <summary>What the C library knows it by.</summary>
        public ulong Handle { get; private set; }

        /// <summary>Closes it, unless it has been disposed of already.</summary>
        public void Dispose()
        {
            if (Handle != 0 && Close()) Handle = 0;
        }

        /// <summary>Loads an event, a pack or a sound before it returns, and gives its number, for a submitter. Threads: any, one call on the engine at a time.</summary>
        public uint? Load(string name)
        {
            return Native.IsDone(Native.foley_load(Handle, name, out uint given)) ? given : (uint?)null;
        }

        /// <summary>Gives the content banks that the settings name, loaded or not, one on each line. Those of languages are not among them. Threads: any, one call on the engine at a time.</summary>
        public string BankNames()
        {
            Native.IsDone(Native.foley_bank_names(Handle, out IntPtr given));
            return Marshal.PtrToStringUTF8(given);
        }

        /// <summary>Loads its sounds in the background. A notice tells when that is over. `load` may be null. Threads: any, one call on the engine at a time.</summary>
        public FoleyLoad StartLoading(string name)
        {
            Native.IsDone(Native.foley_start_loading(Handle, name, out FoleyLoad given));
            return given;
        }

        /// <summary>Gives whether it could play at once. Threads: any, one call on the engine at a time.</summary>
        public bool? IsLoaded(string name)
        {
            return Native.IsDone(Native.foley_is_loaded(Handle, name, out bool given)) ? given : (bool?)null;
        }

        /// <summary>Gives the longest that it can last, which may be infinity. Threads: any, one call on the engine at a time.</summary>
        public double? Length(string name)
        {
            return Native.IsDone(Native.foley_length(Handle, name, out double given)) ? given : (double?)null;
        }

        /// <summary>Loads a bank's file before it returns. Threads: any, one call on the engine at a time.</summary>
        public bool LoadBank(string path)
        {
            return Native.IsDone(Native.foley_load_bank(Handle, path));
        }

        /// <summary>Loads a bank from its bytes, which are copied. Threads: any, one call on the engine at a time.</summary>
        public bool LoadBankBytes(byte[] bytes)
        {
            return Native.IsDone(Native.foley_load_bank_bytes(Handle, bytes, (ulong)bytes.Length));
        }

        /// <summary>Loads a bank's file in the background. A notice tells when that is over. `load` may be null. Threads: any, one call on the engine at a time.</summary>
        public FoleyLoad StartLoadingBank(string path)
        {
            Native.IsDone(Native.foley_start_loading_bank(Handle, path, out FoleyLoad given));
            return given;
        }

        /// <summary>The same from its bytes, which are copied first. Threads: any, one call on the engine at a time.</summary>
        public FoleyLoad StartLoadingBankBytes(byte[] bytes)
        {
            Native.IsDone(Native.foley_start_loading_bank_bytes(Handle, bytes, (ulong)bytes.Length, out FoleyLoad given));
            return given;
        }

        /// <summary>Gives how much of a load is done, from 0 to 1. Threads: any, one call on the engine at a time.</summary>
        public float? LoadProgress(FoleyLoad load)
        {
            return Native.IsDone(Native.foley_load_progress(Handle, load, out float given)) ? given : (float?)null;
        }

        /// <summary>Unloads the bank of this name. Threads: any, one call on the engine at a time.</summary>
        public bool UnloadBank(string name)
        {
            return Native.IsDone(Native.foley_unload_bank(Handle, name));
        }

        /// <summary>Decodes the bytes of a sound file, such as a player's own, to be played by `name`. Threads: any, one call on the engine at a time.</summary>
        public bool AddSound(string name, byte[] bytes)
        {
            return Native.IsDone(Native.foley_add_sound(Handle, name, bytes, (ulong)bytes.Length));
        }

        /// <summary>Says a line, one of a group, or a conversation. `options` and `speech` may be null. Threads: any, one call on the engine at a time.</summary>
        public FoleySpeech Say(string name, FoleySay options = null)
        {
            Native.IsDone(Native.foley_say(Handle, name, options, out FoleySpeech given));
            return given;
        }

        /// <summary>Cuts its present line short. Threads: any, one call on the engine at a time.</summary>
        public bool SkipLine(FoleySpeech speech)
        {
            return Native.IsDone(Native.foley_skip_line(Handle, speech));
        }

        /// <summary>Pauses it. Threads: any, one call on the engine at a time.</summary>
        public bool PauseSpeech(FoleySpeech speech)
        {
            return Native.IsDone(Native.foley_pause_speech(Handle, speech));
        }

        /// <summary>Has it go on. Threads: any, one call on the engine at a time.</summary>
        public bool ResumeSpeech(FoleySpeech speech)
        {
            return Native.IsDone(Native.foley_resume_speech(Handle, speech));
        }

        /// <summary>Stops it. Threads: any, one call on the engine at a time.</summary>
        public bool StopSpeech(FoleySpeech speech)
        {
            return Native.IsDone(Native.foley_stop_speech(Handle, speech));
        }

        /// <summary>Stops all that is being said, or waits to be. Threads: any, one call on the engine at a time.</summary>
        public bool StopAllSpeech()
        {
            return Native.IsDone(Native.foley_stop_all_speech(Handle));
        }

        /// <summary>Gives whether anything is being said, or waits to be. Threads: any, one call on the engine at a time.</summary>
        public bool? IsSpeaking()
        {
            return Native.IsDone(Native.foley_is_speaking(Handle, out bool given)) ? given : (bool?)null;
        }

        /// <summary>Gives what has been said, for a saved game. Threads: any, one call on the engine at a time.</summary>
        public string SaveSaid()
        {
            Native.IsDone(Native.foley_save_said(Handle, out IntPtr given));
            return Marshal.PtrToStringUTF8(given);
        }

        /// <summary>Goes back to that. Threads: any, one call on the engine at a time.</summary>
        public bool RestoreSaid(string saved)
        {
            return Native.IsDone(Native.foley_restore_said(Handle, saved));
        }

        /// <summary>Has later plays take their sounds from this language. Threads: any, one call on the engine at a time.</summary>
        public bool SetLanguage(string tag)
        {
            return Native.IsDone(Native.foley_set_language(Handle, tag));
        }

        /// <summary>Gives captions this language, or with null that of the sounds. Threads: any, one call on the engine at a time.</summary>
        public bool SetCaptionLanguage(string tag)
        {
            return Native.IsDone(Native.foley_set_caption_language(Handle, tag));
        }

        /// <summary>Gives the project's languages, one on each line. Threads: any, one call on the engine at a time.</summary>
        public string Languages()
        {
            Native.IsDone(Native.foley_languages(Handle, out IntPtr given));
            return Marshal.PtrToStringUTF8(given);
        }

        /// <summary>Fills `stats`. Threads: any, one call on the engine at a time.</summary>
        public FoleyStats? Stats()
        {
            var given = new FoleyStats.Raw { Size = (uint)Marshal.SizeOf<FoleyStats.Raw>() };
            return Native.IsDone(Native.foley_stats(Handle, ref given)) ? new FoleyStats(given) : (FoleyStats?)null;
        }

        /// <summary>Gives the errors and warnings that were found when the project was loaded, one on each line. Threads: any, one call on the engine at a time.</summary>
        public string Problems()
        {
            Native.IsDone(Native.foley_problems(Handle, out IntPtr given));
            return Marshal.PtrToStringUTF8(given);
        }

        /// <summary>Gives the earliest frame at which a command given now can take hold. Threads: any, one call on the engine at a time.</summary>
        public ulong? Now()
        {
            return Native.IsDone(Native.foley_now(Handle, out ulong given)) ? given : (ulong?)null;
        }

        /// <summary>Gives the frame that is at the speakers now. Threads: any, one call on the engine at a time.</summary>
        public ulong? Heard()
        {
            return Native.IsDone(Native.foley_heard(Handle, out ulong given)) ? given : (ulong?)null;
        }

        /// <summary>Has later commands wait for `frame`, until this is called with zero or the engine is updated. A sound starts on exactly that frame. Threads: any, one call on the engine at a time.</summary>
        public bool Schedule(ulong frame)
        {
            return Native.IsDone(Native.foley_schedule(Handle, frame));
        }

        /// <summary>Turns the log of decisions on or off. Threads: any, one call on the engine at a time.</summary>
        public bool SetTracing(bool isOn)
        {
            return Native.IsDone(Native.foley_set_tracing(Handle, isOn));
        }

        /// <summary>Gives the decisions that were logged since the last call, each as a line of JSON. Threads: any, one call on the engine at a time.</summary>
        public string TakeTrace()
        {
            Native.IsDone(Native.foley_take_trace(Handle, out IntPtr given));
            return Marshal.PtrToStringUTF8(given);
        }

        /// <summary>Plays an event, a pack or a sound. `options` and `instance` may be null. Threads: any, one call on the engine at a time.</summary>
        public FoleyInstance Play(string name, FoleyPlay options = null)
        {
            Native.IsDone(Native.foley_play(Handle, name, options, out FoleyInstance given));
            return given;
        }

        /// <summary>Stops it, with its clips' own fades. Threads: any, one call on the engine at a time.</summary>
        public bool Stop(FoleyInstance instance)
        {
            return Native.IsDone(Native.foley_stop(Handle, instance));
        }

        /// <summary>Fades it out, and stops it. Threads: any, one call on the engine at a time.</summary>
        public bool FadeOut(FoleyInstance instance, double seconds)
        {
            return Native.IsDone(Native.foley_fade_out(Handle, instance, seconds));
        }

        /// <summary>Lets it come to its own end: a loop completes its pass, and a repeat starts no more. Threads: any, one call on the engine at a time.</summary>
        public bool Finish(FoleyInstance instance)
        {
            return Native.IsDone(Native.foley_finish(Handle, instance));
        }

        /// <summary>Pauses it, after a fade of so many seconds. Threads: any, one call on the engine at a time.</summary>
        public bool Pause(FoleyInstance instance, double fade)
        {
            return Native.IsDone(Native.foley_pause(Handle, instance, fade));
        }

        /// <summary>Has it go on. Threads: any, one call on the engine at a time.</summary>
        public bool Resume(FoleyInstance instance, double fade)
        {
            return Native.IsDone(Native.foley_resume(Handle, instance, fade));
        }

        /// <summary>Moves its playhead. Threads: any, one call on the engine at a time.</summary>
        public bool Seek(FoleyInstance instance, double seconds)
        {
            return Native.IsDone(Native.foley_seek(Handle, instance, seconds));
        }

        /// <summary>Moves its volume to a linear gain, in so many seconds. Threads: any, one call on the engine at a time.</summary>
        public bool SetVolume(FoleyInstance instance, float volume, double fade)
        {
            return Native.IsDone(Native.foley_set_volume(Handle, instance, volume, fade));
        }

        /// <summary>Moves its pitch to a factor on its speed. Threads: any, one call on the engine at a time.</summary>
        public bool SetPitch(FoleyInstance instance, float pitch, double fade)
        {
            return Native.IsDone(Native.foley_set_pitch(Handle, instance, pitch, fade));
        }

        /// <summary>Moves it. Threads: any, one call on the engine at a time.</summary>
        public bool SetPosition(FoleyInstance instance, FoleyVector position)
        {
            return Native.IsDone(Native.foley_set_position(Handle, instance, position));
        }

        /// <summary>Turns its cone. Threads: any, one call on the engine at a time.</summary>
        public bool SetDirection(FoleyInstance instance, FoleyVector direction)
        {
            return Native.IsDone(Native.foley_set_direction(Handle, instance, direction));
        }

        /// <summary>Puts it behind a wall, from 0 to 1. Threads: any, one call on the engine at a time.</summary>
        public bool SetOcclusion(FoleyInstance instance, float amount, double fade)
        {
            return Native.IsDone(Native.foley_set_occlusion(Handle, instance, amount, fade));
        }

        /// <summary>Puts it behind a pillar, from 0 to 1. That leaves its sends alone. Threads: any, one call on the engine at a time.</summary>
        public bool SetObstruction(FoleyInstance instance, float amount, double fade)
        {
            return Native.IsDone(Native.foley_set_obstruction(Handle, instance, amount, fade));
        }

        /// <summary>Gives it a value of its own for a parameter. Threads: any, one call on the engine at a time.</summary>
        public bool SetInstanceParameter(FoleyInstance instance, string name, float value)
        {
            return Native.IsDone(Native.foley_set_instance_parameter(Handle, instance, name, value));
        }

        /// <summary>The same, for a parameter that has labels. Threads: any, one call on the engine at a time.</summary>
        public bool SetInstanceLabel(FoleyInstance instance, string name, string label)
        {
            return Native.IsDone(Native.foley_set_instance_label(Handle, instance, name, label));
        }

        /// <summary>Gives whether it has yet to end. A stale handle is simply not alive. Threads: any, one call on the engine at a time.</summary>
        public bool? IsAlive(FoleyInstance instance)
        {
            return Native.IsDone(Native.foley_is_alive(Handle, instance, out bool given)) ? given : (bool?)null;
        }

        /// <summary>Fills `status`. Threads: any, one call on the engine at a time.</summary>
        public FoleyStatus? Status(FoleyInstance instance)
        {
            var given = new FoleyStatus.Raw { Size = (uint)Marshal.SizeOf<FoleyStatus.Raw>() };
            return Native.IsDone(Native.foley_status(Handle, instance, ref given)) ? new FoleyStatus(given) : (FoleyStatus?)null;
        }

        /// <summary>Gives the level of a line or of a metered play, for a mouth to follow. Threads: any, one call on the engine at a time.</summary>
        public float? Level(FoleyInstance instance)
        {
            return Native.IsDone(Native.foley_level(Handle, instance, out float given)) ? given : (float?)null;
        }

        /// <summary>Gives the frame of its next beat or bar, for `foley_schedule`. Threads: any, one call on the engine at a time.</summary>
        public ulong? NextBeat(FoleyInstance instance, bool isBar)
        {
            return Native.IsDone(Native.foley_next_beat(Handle, instance, isBar, out ulong given)) ? given : (ulong?)null;
        }

        /// <summary>Opens a source for `live` clips to play. A person's voice is left out of recordings. It keeps `latency` seconds in hand, or with zero the usual. Threads: any, one call on the engine at a time.</summary>
        public FoleyWriter OpenLive(string name, uint rate, uint channels, bool isVoice, double latency)
        {
            Native.Need(Native.foley_open_live(Handle, name, rate, channels, isVoice, latency, out ulong given));
            return new FoleyWriter(given);
        }

        /// <summary>Closes that source at once. Threads: any, one call on the engine at a time.</summary>
        public bool CloseLive(string name)
        {
            return Native.IsDone(Native.foley_close_live(Handle, name));
        }

        /// <summary>Makes the microphone with this id, or with null the default, a live source. Threads: any, one call on the engine at a time.</summary>
        public FoleyMicrophone OpenMicrophone(string name, string id)
        {
            Native.Need(Native.foley_open_microphone(Handle, name, id, out ulong given));
            return new FoleyMicrophone(given);
        }

        /// <summary>Starts to copy what a bus gives, as for a video. Threads: any, one call on the engine at a time.</summary>
        public FoleyTap OpenTap(string bus)
        {
            Native.Need(Native.foley_open_tap(Handle, bus, out ulong given));
            return new FoleyTap(given);
        }

        /// <summary>Sets a parameter for everything that has no value of its own. Threads: any, one call on the engine at a time.</summary>
        public bool SetParameter(string name, float value)
        {
            return Native.IsDone(Native.foley_set_parameter(Handle, name, value));
        }

        /// <summary>The same, for a parameter that has labels. Threads: any, one call on the engine at a time.</summary>
        public bool SetLabel(string name, string label)
        {
            return Native.IsDone(Native.foley_set_label(Handle, name, label));
        }

        /// <summary>Gives the value that was last set, by the game or by an action. Threads: any, one call on the engine at a time.</summary>
        public float? Parameter(string name)
        {
            return Native.IsDone(Native.foley_parameter(Handle, name, out float given)) ? given : (float?)null;
        }

        /// <summary>Moves a bus's fader to a linear gain, in so many seconds. Threads: any, one call on the engine at a time.</summary>
        public bool SetBusVolume(string bus, float volume, double fade)
        {
            return Native.IsDone(Native.foley_set_bus_volume(Handle, bus, volume, fade));
        }

        /// <summary>Sets the player's own volume for it, from an options menu. Threads: any, one call on the engine at a time.</summary>
        public bool SetPlayerVolume(string bus, float volume)
        {
            return Native.IsDone(Native.foley_set_player_volume(Handle, bus, volume));
        }

        /// <summary>Moves the pitch of all that plays under it. Threads: any, one call on the engine at a time.</summary>
        public bool SetBusPitch(string bus, float pitch, double fade)
        {
            return Native.IsDone(Native.foley_set_bus_pitch(Handle, bus, pitch, fade));
        }

        /// <summary>Moves the level of one of its sends. Threads: any, one call on the engine at a time.</summary>
        public bool SetBusSend(string bus, string to, float gain, double fade)
        {
            return Native.IsDone(Native.foley_set_bus_send(Handle, bus, to, gain, fade));
        }

        /// <summary>Moves a setting of one of its effects. Threads: any, one call on the engine at a time.</summary>
        public bool SetBusEffect(string bus, string effect, string setting, float value, double fade)
        {
            return Native.IsDone(Native.foley_set_bus_effect(Handle, bus, effect, setting, value, fade));
        }

        /// <summary>Mutes it, or lets it be heard. Threads: any, one call on the engine at a time.</summary>
        public bool SetBusMuted(string bus, bool isMuted)
        {
            return Native.IsDone(Native.foley_set_bus_muted(Handle, bus, isMuted));
        }

        /// <summary>Solos it, or stops that. Threads: any, one call on the engine at a time.</summary>
        public bool SetBusSoloed(string bus, bool isSoloed)
        {
            return Native.IsDone(Native.foley_set_bus_soloed(Handle, bus, isSoloed));
        }

        /// <summary>Has its instances hold their place, or go on. Threads: any, one call on the engine at a time.</summary>
        public bool SetBusPaused(string bus, bool isPaused, double fade)
        {
            return Native.IsDone(Native.foley_set_bus_paused(Handle, bus, isPaused, fade));
        }

        /// <summary>Stops every instance on it and under it. With a negative `fade`, they have their clips' own. Threads: any, one call on the engine at a time.</summary>
        public bool StopBus(string bus, double fade)
        {
            return Native.IsDone(Native.foley_stop_bus(Handle, bus, fade));
        }

        /// <summary>Adds a bus, from JSON as `foley.json` has it. Threads: any, one call on the engine at a time.</summary>
        public bool AddBus(string json)
        {
            return Native.IsDone(Native.foley_add_bus(Handle, json));
        }

        /// <summary>Removes it, and all under it. Threads: any, one call on the engine at a time.</summary>
        public bool RemoveBus(string bus)
        {
            return Native.IsDone(Native.foley_remove_bus(Handle, bus));
        }

        /// <summary>Fades a snapshot in as far as `intensity`; zero releases it. With a negative `fade`, it has its own. Threads: any, one call on the engine at a time.</summary>
        public bool SetSnapshot(string name, float intensity, double fade)
        {
            return Native.IsDone(Native.foley_set_snapshot(Handle, name, intensity, fade));
        }

        /// <summary>Fills `meter`. Threads: any, one call on the engine at a time.</summary>
        public FoleyMeter? Meter(string bus)
        {
            var given = new FoleyMeter.Raw { Size = (uint)Marshal.SizeOf<FoleyMeter.Raw>() };
            return Native.IsDone(Native.foley_meter(Handle, bus, ref given)) ? new FoleyMeter(given) : (FoleyMeter?)null;
        }

        /// <summary>Starts to measure a bus. Read it at least every four seconds. Threads: any, one call on the engine at a time.</summary>
        public FoleyAnalyzer OpenAnalyzer(string bus)
        {
            Native.Need(Native.foley_open_analyzer(Handle, bus, out ulong given));
            return new FoleyAnalyzer(given);
        }

        /// <summary>Fills `music`. Threads: any, one call on the engine at a time.</summary>
        public FoleyMusic? Music(FoleyInstance instance)
        {
            var given = new FoleyMusic.Raw { Size = (uint)Marshal.SizeOf<FoleyMusic.Raw>() };
            return Native.IsDone(Native.foley_music(Handle, instance, ref given)) ? new FoleyMusic(given) : (FoleyMusic?)null;
        }

        /// <summary>Plays one of its stingers. Threads: any, one call on the engine at a time.</summary>
        public bool Stinger(FoleyInstance instance, string name)
        {
            return Native.IsDone(Native.foley_stinger(Handle, instance, name));
        }

        /// <summary>Has its beats, cues and pieces also told so long before they come. Threads: any, one call on the engine at a time.</summary>
        public bool NotifyAhead(FoleyInstance instance, double seconds)
        {
            return Native.IsDone(Native.foley_notify_ahead(Handle, instance, seconds));
        }

        /// <summary>Gives its place, for a saved game. Threads: any, one call on the engine at a time.</summary>
        public string SaveMusic(FoleyInstance instance)
        {
            Native.IsDone(Native.foley_save_music(Handle, instance, out IntPtr given));
            return Marshal.PtrToStringUTF8(given);
        }

        /// <summary>Call it once a frame. It gives how many notices there are, unless `notices` is null. Threads: any, one call on the engine at a time.</summary>
        public uint? Update()
        {
            return Native.IsDone(Native.foley_update(Handle, out uint given)) ? given : (uint?)null;
        }

        /// <summary>Like `foley_update`, and casts this frame's rays for acoustic emitters. `occluder` is called on this thread, with `user`. Threads: any, one call on the engine at a time.</summary>
        public uint? UpdateWith(FoleyOccluder occluder)
        {
            return Native.IsDone(Native.foley_update_with(Handle, occluder, IntPtr.Zero, out uint given)) ? given : (uint?)null;
        }

        /// <summary>Fills `notice` with one of the latest update's. Threads: any, one call on the engine at a time.</summary>
        public FoleyNotice? Notice(uint index)
        {
            var given = new FoleyNotice.Raw { Size = (uint)Marshal.SizeOf<FoleyNotice.Raw>() };
            return Native.IsDone(Native.foley_notice(Handle, index, ref given)) ? new FoleyNotice(given) : (FoleyNotice?)null;
        }

        /// <summary>Fades out whatever is sounding, and frees the engine. On a device it waits for the fade. Threads: any, one call on the engine at a time.</summary>
        public bool Close()
        {
            return Native.IsDone(Native.foley_close(Handle));
        }

        /// <summary>Moves the sound to the device with this id, or with null to the default. Threads: any, one call on the engine at a time.</summary>
        public bool SetDevice(string id)
        {
            return Native.IsDone(Native.foley_set_device(Handle, id));
        }

        /// <summary>Opens the device again with about so many frames in each callback, or with zero its usual number. Threads: any, one call on the engine at a time.</summary>
        public bool SetBufferFrames(uint frames)
        {
            return Native.IsDone(Native.foley_set_buffer_frames(Handle, frames));
        }

        /// <summary>Fades out, lets go of the device and stops time; or goes on from there. Threads: any, one call on the engine at a time.</summary>
        public bool SetSuspended(bool isSuspended)
        {
            return Native.IsDone(Native.foley_set_suspended(Handle, isSuspended));
        }

        /// <summary>Fills `stats`. They are absent for an engine that has a renderer. Threads: any, one call on the engine at a time.</summary>
        public FoleyOutputStats? OutputStats()
        {
            var given = new FoleyOutputStats.Raw { Size = (uint)Marshal.SizeOf<FoleyOutputStats.Raw>() };
            return Native.IsDone(Native.foley_output_stats(Handle, ref given)) ? new FoleyOutputStats(given) : (FoleyOutputStats?)null;
        }

        /// <summary>Gives the engine's renderer, once. It has to be closed apart from its engine, and is silent after that has gone. Threads: any, one call on the engine at a time.</summary>
        public FoleyRenderer TakeRenderer()
        {
            Native.Need(Native.foley_take_renderer(Handle, out ulong given));
            return new FoleyRenderer(given);
        }

        /// <summary>Adds a rig with this profile. With a `name`, which may be null, its random choices do not depend on what other rigs there are. Threads: any, one call on the engine at a time.</summary>
        public FoleyRig AddRig(string profile, string name)
        {
            Native.IsDone(Native.foley_add_rig(Handle, profile, name, out FoleyRig given));
            return given;
        }

        /// <summary>Removes it. Its loops stop, and its one-shots ring out. Threads: any, one call on the engine at a time.</summary>
        public bool RemoveRig(FoleyRig rig)
        {
            return Native.IsDone(Native.foley_remove_rig(Handle, rig));
        }

        /// <summary>Says that something has happened, such as `player.footstep`. `options` and `instance` may be null. Threads: any, one call on the engine at a time.</summary>
        public FoleyInstance Post(FoleyRig rig, string @event, FoleyRequest options = null)
        {
            Native.IsDone(Native.foley_post(Handle, rig, @event, options, out FoleyInstance given));
            return given;
        }

        /// <summary>Starts its loop for an id, likewise. Threads: any, one call on the engine at a time.</summary>
        public FoleyInstance StartLoop(FoleyRig rig, string @event, FoleyRequest options = null)
        {
            Native.IsDone(Native.foley_start_loop(Handle, rig, @event, options, out FoleyInstance given));
            return given;
        }

        /// <summary>Stops that loop. It is absent if it is not running. Threads: any, one call on the engine at a time.</summary>
        public bool StopLoop(FoleyRig rig, string @event)
        {
            return Native.IsDone(Native.foley_stop_loop(Handle, rig, @event));
        }

        /// <summary>Lets that loop come to its own end. Threads: any, one call on the engine at a time.</summary>
        public bool FinishLoop(FoleyRig rig, string @event)
        {
            return Native.IsDone(Native.foley_finish_loop(Handle, rig, @event));
        }

        /// <summary>Like `foley_play`, from the rig's place and with its parameters. Threads: any, one call on the engine at a time.</summary>
        public FoleyInstance PlayOnRig(FoleyRig rig, string name, FoleyPlay options = null)
        {
            Native.IsDone(Native.foley_play_on_rig(Handle, rig, name, options, out FoleyInstance given));
            return given;
        }

        /// <summary>Moves it. Threads: any, one call on the engine at a time.</summary>
        public bool SetRigPosition(FoleyRig rig, FoleyVector position)
        {
            return Native.IsDone(Native.foley_set_rig_position(Handle, rig, position));
        }

        /// <summary>Sets its tags, with commas between them. Threads: any, one call on the engine at a time.</summary>
        public bool SetRigState(FoleyRig rig, string tags)
        {
            return Native.IsDone(Native.foley_set_rig_state(Handle, rig, tags));
        }

        /// <summary>Gives it another profile. Threads: any, one call on the engine at a time.</summary>
        public bool SetRigProfile(FoleyRig rig, string profile)
        {
            return Native.IsDone(Native.foley_set_rig_profile(Handle, rig, profile));
        }

        /// <summary>Gives it a value of its own for a parameter. Threads: any, one call on the engine at a time.</summary>
        public bool SetRigParameter(FoleyRig rig, string name, float value)
        {
            return Native.IsDone(Native.foley_set_rig_parameter(Handle, rig, name, value));
        }

        /// <summary>The same, for a parameter that has labels. Threads: any, one call on the engine at a time.</summary>
        public bool SetRigLabel(FoleyRig rig, string name, string label)
        {
            return Native.IsDone(Native.foley_set_rig_label(Handle, rig, name, label));
        }

        /// <summary>Sets whether it takes requests. Threads: any, one call on the engine at a time.</summary>
        public bool SetRigEnabled(FoleyRig rig, bool isEnabled)
        {
            return Native.IsDone(Native.foley_set_rig_enabled(Handle, rig, isEnabled));
        }

        /// <summary>Has its sounds come from an anchor, or with zero from itself. Threads: any, one call on the engine at a time.</summary>
        public bool SetRigSocket(FoleyRig rig, FoleyAnchor anchor)
        {
            return Native.IsDone(Native.foley_set_rig_socket(Handle, rig, anchor));
        }

        /// <summary>Sets the speaker whose lines it says, or with null none. Threads: any, one call on the engine at a time.</summary>
        public bool SetRigSpeaker(FoleyRig rig, string speaker)
        {
            return Native.IsDone(Native.foley_set_rig_speaker(Handle, rig, speaker));
        }

        /// <summary>Adds or moves one of four listeners. Null removes any but the first. Threads: any, one call on the engine at a time.</summary>
        public bool SetListener(uint index, FoleyListener listener = null)
        {
            return Native.IsDone(Native.foley_set_listener(Handle, index, listener));
        }

        /// <summary>Sets what the player listens on: `speakers`, `headphones` or `mono`. Threads: any, one call on the engine at a time.</summary>
        public bool SetListening(string listening)
        {
            return Native.IsDone(Native.foley_set_listening(Handle, listening));
        }

        /// <summary>Adds a point for sounds to follow. Threads: any, one call on the engine at a time.</summary>
        public FoleyAnchor AddAnchor(FoleyVector position)
        {
            Native.IsDone(Native.foley_add_anchor(Handle, position, out FoleyAnchor given));
            return given;
        }

        /// <summary>Moves it, and at the next update all that follows it. Threads: any, one call on the engine at a time.</summary>
        public bool SetAnchorPosition(FoleyAnchor anchor, FoleyVector position)
        {
            return Native.IsDone(Native.foley_set_anchor_position(Handle, anchor, position));
        }

        /// <summary>Removes it. Threads: any, one call on the engine at a time.</summary>
        public bool RemoveAnchor(FoleyAnchor anchor)
        {
            return Native.IsDone(Native.foley_remove_anchor(Handle, anchor));
        }

        /// <summary>Adds or replaces a room, from the keys that a script's `room` step has. Threads: any, one call on the engine at a time.</summary>
        public bool SetRoom(string name, string json)
        {
            return Native.IsDone(Native.foley_set_room(Handle, name, json));
        }

        /// <summary>Removes it. Threads: any, one call on the engine at a time.</summary>
        public bool RemoveRoom(string name)
        {
            return Native.IsDone(Native.foley_remove_room(Handle, name));
        }

        /// <summary>Gives the name of the room that holds a point. Threads: any, one call on the engine at a time.</summary>
        public string RoomAt(FoleyVector position)
        {
            Native.IsDone(Native.foley_room_at(Handle, position, out IntPtr given));
            return Marshal.PtrToStringUTF8(given);
        }

        /// <summary>Adds or replaces a portal, from the keys that a script's `portal` step has. Threads: any, one call on the engine at a time.</summary>
        public bool SetPortal(string name, string json)
        {
            return Native.IsDone(Native.foley_set_portal(Handle, name, json));
        }

        /// <summary>Swings it, from 0 for shut to 1 for wide open. Threads: any, one call on the engine at a time.</summary>
        public bool SetPortalOpen(string name, float open)
        {
            return Native.IsDone(Native.foley_set_portal_open(Handle, name, open));
        }

        /// <summary>Removes it, and leaves a wall. Threads: any, one call on the engine at a time.</summary>
        public bool RemovePortal(string name)
        {
            return Native.IsDone(Native.foley_remove_portal(Handle, name));
        }

        /// <summary>Gives a submitter, which all threads can share. Threads: any, one call on the engine at a time.</summary>
        public FoleySubmitter OpenSubmitter()
        {
            Native.Need(Native.foley_open_submitter(Handle, out ulong given));
            return new FoleySubmitter(given);
        }

        /// <summary>Gives a parameter's number, for a submitter. Threads: any, one call on the engine at a time.</summary>
        public ushort? ParameterId(string name)
        {
            return Native.IsDone(Native.foley_parameter_id(Handle, name, out ushort given)) ? given : (ushort?)null;
        }

        /// <summary>Adds an emitter of an event, a pack or a sound. One that loops in 3D costs nothing while it is far away. Threads: any, one call on the engine at a time.</summary>
        public FoleyEmitter AddEmitter(string name, FoleyEmit options = null)
        {
            Native.IsDone(Native.foley_add_emitter(Handle, name, options, out FoleyEmitter given));
            return given;
        }

        /// <summary>Adds one from the JSON that a scene keeps, which may have its event in place. Threads: any, one call on the engine at a time.</summary>
        public FoleyEmitter AddSavedEmitter(string json, FoleyVector position)
        {
            Native.IsDone(Native.foley_add_saved_emitter(Handle, json, position, out FoleyEmitter given));
            return given;
        }

        /// <summary>Removes it, and cuts its sound. Threads: any, one call on the engine at a time.</summary>
        public bool RemoveEmitter(FoleyEmitter emitter)
        {
            return Native.IsDone(Native.foley_remove_emitter(Handle, emitter));
        }

        /// <summary>Plays it. Threads: any, one call on the engine at a time.</summary>
        public bool PlayEmitter(FoleyEmitter emitter)
        {
            return Native.IsDone(Native.foley_play_emitter(Handle, emitter));
        }

        /// <summary>Stops it. Threads: any, one call on the engine at a time.</summary>
        public bool StopEmitter(FoleyEmitter emitter)
        {
            return Native.IsDone(Native.foley_stop_emitter(Handle, emitter));
        }

        /// <summary>Lets it come to its own end. Threads: any, one call on the engine at a time.</summary>
        public bool FinishEmitter(FoleyEmitter emitter)
        {
            return Native.IsDone(Native.foley_finish_emitter(Handle, emitter));
        }

        /// <summary>Fades it out. Threads: any, one call on the engine at a time.</summary>
        public bool FadeOutEmitter(FoleyEmitter emitter, double seconds)
        {
            return Native.IsDone(Native.foley_fade_out_emitter(Handle, emitter, seconds));
        }

        /// <summary>Moves it. Threads: any, one call on the engine at a time.</summary>
        public bool SetEmitterPosition(FoleyEmitter emitter, FoleyVector position)
        {
            return Native.IsDone(Native.foley_set_emitter_position(Handle, emitter, position));
        }

        /// <summary>Turns its cone. Threads: any, one call on the engine at a time.</summary>
        public bool SetEmitterDirection(FoleyEmitter emitter, FoleyVector direction)
        {
            return Native.IsDone(Native.foley_set_emitter_direction(Handle, emitter, direction));
        }

        /// <summary>Moves its volume to a linear gain, in so many seconds. Threads: any, one call on the engine at a time.</summary>
        public bool SetEmitterVolume(FoleyEmitter emitter, float volume, double fade)
        {
            return Native.IsDone(Native.foley_set_emitter_volume(Handle, emitter, volume, fade));
        }

        /// <summary>Gives it a shape, or with null makes it a point. Threads: any, one call on the engine at a time.</summary>
        public bool SetEmitterShape(FoleyEmitter emitter, string json)
        {
            return Native.IsDone(Native.foley_set_emitter_shape(Handle, emitter, json));
        }

        /// <summary>Gives it a value of its own for a parameter. Threads: any, one call on the engine at a time.</summary>
        public bool SetEmitterParameter(FoleyEmitter emitter, string name, float value)
        {
            return Native.IsDone(Native.foley_set_emitter_parameter(Handle, emitter, name, value));
        }

        /// <summary>The same, for a parameter that has labels. Threads: any, one call on the engine at a time.</summary>
        public bool SetEmitterLabel(FoleyEmitter emitter, string name, string label)
        {
            return Native.IsDone(Native.foley_set_emitter_label(Handle, emitter, name, label));
        }

        /// <summary>Gives whether it has an instance, rather than being idle or dormant. Threads: any, one call on the engine at a time.</summary>
        public bool? IsEmitterSounding(FoleyEmitter emitter)
        {
            return Native.IsDone(Native.foley_is_emitter_sounding(Handle, emitter, out bool given)) ? given : (bool?)null;
        }

        /// <summary>Adds a trigger, from the JSON that has its `rules`. Threads: any, one call on the engine at a time.</summary>
        public FoleyTrigger AddTrigger(string json, FoleyVector position)
        {
            Native.IsDone(Native.foley_add_trigger(Handle, json, position, out FoleyTrigger given));
            return given;
        }

        /// <summary>Sends it a message. Threads: any, one call on the engine at a time.</summary>
        public bool Send(FoleyTrigger trigger, string message)
        {
            return Native.IsDone(Native.foley_send(Handle, trigger, message));
        }

        /// <summary>Moves it. Threads: any, one call on the engine at a time.</summary>
        public bool SetTriggerPosition(FoleyTrigger trigger, FoleyVector position)
        {
            return Native.IsDone(Native.foley_set_trigger_position(Handle, trigger, position));
        }

        /// <summary>Removes it, and cuts all that it started. Threads: any, one call on the engine at a time.</summary>
        public bool RemoveTrigger(FoleyTrigger trigger)
        {
            return Native.IsDone(Native.foley_remove_trigger(Handle, trigger));
        }
    }

    /// <summary>A load that goes on in the background.</summary>
    public enum FoleyLoad : ulong
    {
        /// <summary>What a refusal gives.</summary>
        None,
    }

    /// <summary>Something that makes sounds by a profile: a character, a weapon, a menu.</summary>
    public enum FoleyRig : ulong
    {
        /// <summary>What a refusal gives.</summary>
        None,
    }

    /// <summary>A line or a conversation that has been asked for.</summary>
    public enum FoleySpeech : ulong
    {
        /// <summary>What a refusal gives.</summary>
        None,
    }

    /// <summary>A moving point that sounds can follow.</summary>
    public enum FoleyAnchor : ulong
    {
        /// <summary>What a refusal gives.</summary>
        None,
    }

    /// <summary>One play of an event, a pack or a sound. It is stale from the update after the one that tells of its end.</summary>
    public enum FoleyInstance : ulong
    {
        /// <summary>What a refusal gives.</summary>
        None,
    }

    /// <summary>Takes the samples of a live source.</summary>
    public sealed class FoleyWriter : IDisposable
    {
        internal FoleyWriter(ulong handle) { Handle = handle; }

        /// <summary>What the C library knows it by.</summary>
        public ulong Handle { get; private set; }

        /// <summary>Closes it, unless it has been disposed of already.</summary>
        public void Dispose()
        {
            if (Handle != 0 && Close()) Handle = 0;
        }

        /// <summary>Pushes `length` interleaved samples, and gives how many frames there was room for. `taken` may be null. Threads: any, one call on the object at a time. It never waits.</summary>
        public ulong? Push(float[] samples)
        {
            return Native.IsDone(Native.foley_writer_push(Handle, samples, (ulong)samples.Length, out ulong given)) ? given : (ulong?)null;
        }

        /// <summary>Gives how much waits to be played. Threads: any, one call on the object at a time. It never waits.</summary>
        public double? Buffered()
        {
            return Native.IsDone(Native.foley_writer_buffered(Handle, out double given)) ? given : (double?)null;
        }

        /// <summary>Frees it. Threads: any, one call on the object at a time.</summary>
        public bool Close()
        {
            return Native.IsDone(Native.foley_writer_close(Handle));
        }
    }

    /// <summary>A microphone that is listening.</summary>
    public sealed class FoleyMicrophone : IDisposable
    {
        internal FoleyMicrophone(ulong handle) { Handle = handle; }

        /// <summary>What the C library knows it by.</summary>
        public ulong Handle { get; private set; }

        /// <summary>Closes it, unless it has been disposed of already.</summary>
        public void Dispose()
        {
            if (Handle != 0 && Close()) Handle = 0;
        }

        /// <summary>Gives whether the device has gone. Threads: any number at once. It never waits.</summary>
        public bool? HasFailed()
        {
            return Native.IsDone(Native.foley_microphone_has_failed(Handle, out bool given)) ? given : (bool?)null;
        }

        /// <summary>Lets go of the device. Threads: any, one call on the object at a time.</summary>
        public bool Close()
        {
            return Native.IsDone(Native.foley_microphone_close(Handle));
        }
    }

    /// <summary>Gives the samples of a bus.</summary>
    public sealed class FoleyTap : IDisposable
    {
        internal FoleyTap(ulong handle) { Handle = handle; }

        /// <summary>What the C library knows it by.</summary>
        public ulong Handle { get; private set; }

        /// <summary>Closes it, unless it has been disposed of already.</summary>
        public void Dispose()
        {
            if (Handle != 0 && Close()) Handle = 0;
        }

        /// <summary>Fills up to `length` interleaved samples, and gives how many frames that was. Threads: any, one call on the object at a time. It never waits.</summary>
        public ulong? Read(float[] samples)
        {
            return Native.IsDone(Native.foley_tap_read(Handle, samples, (ulong)samples.Length, out ulong given)) ? given : (ulong?)null;
        }

        /// <summary>Stops it, and frees it. Threads: any, one call on the object at a time.</summary>
        public bool Close()
        {
            return Native.IsDone(Native.foley_tap_close(Handle));
        }
    }

    /// <summary>Measures a bus's loudness and spectrum.</summary>
    public sealed class FoleyAnalyzer : IDisposable
    {
        internal FoleyAnalyzer(ulong handle) { Handle = handle; }

        /// <summary>What the C library knows it by.</summary>
        public ulong Handle { get; private set; }

        /// <summary>Closes it, unless it has been disposed of already.</summary>
        public void Dispose()
        {
            if (Handle != 0 && Close()) Handle = 0;
        }

        /// <summary>Fills `loudness`. Threads: any, one call on the object at a time.</summary>
        public FoleyLoudness? Loudness()
        {
            var given = new FoleyLoudness.Raw { Size = (uint)Marshal.SizeOf<FoleyLoudness.Raw>() };
            return Native.IsDone(Native.foley_analyzer_loudness(Handle, ref given)) ? new FoleyLoudness(given) : (FoleyLoudness?)null;
        }

        /// <summary>Fills `length` bands of equal width in octaves, in decibels. Threads: any, one call on the object at a time.</summary>
        public bool Spectrum(float[] bands)
        {
            return Native.IsDone(Native.foley_analyzer_spectrum(Handle, bands, (ulong)bands.Length));
        }

        /// <summary>Stops it, and frees it. Threads: any, one call on the object at a time.</summary>
        public bool Close()
        {
            return Native.IsDone(Native.foley_analyzer_close(Handle));
        }
    }

    /// <summary>The audio thread's half of an engine whose output is `manual` or `offline`.</summary>
    public sealed class FoleyRenderer : IDisposable
    {
        internal FoleyRenderer(ulong handle) { Handle = handle; }

        /// <summary>What the C library knows it by.</summary>
        public ulong Handle { get; private set; }

        /// <summary>Closes it, unless it has been disposed of already.</summary>
        public void Dispose()
        {
            if (Handle != 0 && Close()) Handle = 0;
        }

        /// <summary>Has it convert to another rate or number of channels than its engine's. This allocates. Threads: any, one call on the object at a time.</summary>
        public bool Prepare(uint rate, uint channels)
        {
            return Native.IsDone(Native.foley_renderer_prepare(Handle, rate, channels));
        }

        /// <summary>Fills `length` samples, interleaved. If it fails, they are silent. Threads: any, one call on the renderer at a time. It never waits, allocates or frees.</summary>
        public bool Render(float[] samples)
        {
            return Native.IsDone(Native.foley_renderer_render(Handle, samples, (ulong)samples.Length));
        }

        /// <summary>Says how long it is until the next sample is heard. Call it before each render, for `foley_heard`. Threads: any, one call on the renderer at a time. It never waits, allocates or frees.</summary>
        public bool SetLatency(double seconds)
        {
            return Native.IsDone(Native.foley_renderer_set_latency(Handle, seconds));
        }

        /// <summary>Frees it. Stop your callback first. Threads: any, one call on the object at a time.</summary>
        public bool Close()
        {
            return Native.IsDone(Native.foley_renderer_close(Handle));
        }
    }

    /// <summary>Queues commands for the engine's next update.</summary>
    public sealed class FoleySubmitter : IDisposable
    {
        internal FoleySubmitter(ulong handle) { Handle = handle; }

        /// <summary>What the C library knows it by.</summary>
        public ulong Handle { get; private set; }

        /// <summary>Closes it, unless it has been disposed of already.</summary>
        public void Dispose()
        {
            if (Handle != 0 && Close()) Handle = 0;
        }

        /// <summary>Adds an object to post from, whose commands are `critical`, `spam`, or with null `normal`. Threads: any number at once. It never waits.</summary>
        public ulong? Register(string priority)
        {
            return Native.IsDone(Native.foley_submitter_register(Handle, priority, out ulong given)) ? given : (ulong?)null;
        }

        /// <summary>Removes it. Threads: any number at once. It never waits.</summary>
        public bool Unregister(ulong @object)
        {
            return Native.IsDone(Native.foley_submitter_unregister(Handle, @object));
        }

        /// <summary>Moves it. Threads: any number at once. It never waits.</summary>
        public bool SetPosition(ulong @object, FoleyVector position)
        {
            return Native.IsDone(Native.foley_submitter_set_position(Handle, @object, position));
        }

        /// <summary>Gives it a value of its own for a parameter. Threads: any number at once. It never waits.</summary>
        public bool SetParameter(ulong @object, ushort id, float value)
        {
            return Native.IsDone(Native.foley_submitter_set_parameter(Handle, @object, id, value));
        }

        /// <summary>Sets a parameter for everything that has no value of its own. Threads: any number at once. It never waits.</summary>
        public bool SetGlobalParameter(ushort id, float value)
        {
            return Native.IsDone(Native.foley_submitter_set_global_parameter(Handle, id, value));
        }

        /// <summary>Plays what `foley_load` has numbered. `options` and `playing` may be null. Threads: any number at once. It never waits.</summary>
        public ulong? Post(ulong @object, uint playable, FoleyCue options = null)
        {
            return Native.IsDone(Native.foley_submitter_post(Handle, @object, playable, options, out ulong given)) ? given : (ulong?)null;
        }

        /// <summary>Stops a post. With a negative `fade`, it has its clips' own. Threads: any number at once. It never waits.</summary>
        public bool Stop(ulong playing, double fade)
        {
            return Native.IsDone(Native.foley_submitter_stop(Handle, playing, fade));
        }

        /// <summary>Frees it, once no thread uses it. Threads: any, one call on the object at a time.</summary>
        public bool Close()
        {
            return Native.IsDone(Native.foley_submitter_close(Handle));
        }
    }

    /// <summary>A source that stands in the world.</summary>
    public enum FoleyEmitter : ulong
    {
        /// <summary>What a refusal gives.</summary>
        None,
    }

    /// <summary>Rules from an entity's messages to sounds.</summary>
    public enum FoleyTrigger : ulong
    {
        /// <summary>What a refusal gives.</summary>
        None,
    }

    /// <summary>The calls that need no engine.</summary>
    public static partial class FoleyLibrary
    {
        /// <summary>Gives the library's version, such as `0.1.0`. Threads: any.</summary>
        public static string Version()
        {
            Native.IsDone(Native.foley_version(out IntPtr given));
            return Marshal.PtrToStringUTF8(given);
        }

        /// <summary>Opens a project's folder, or a folder of its banks. `config` may be null. Up to 64 engines can be open. Threads: any.</summary>
        public static FoleyEngine Open(string folder, FoleyConfig config = null)
        {
            Native.Need(Native.foley_open(folder, config, out ulong given));
            return new FoleyEngine(given);
        }

        /// <summary>Opens an engine from the bytes of an init bank, which are copied. Load the other banks after it. Threads: any.</summary>
        public static FoleyEngine OpenInitBank(byte[] bytes, FoleyConfig config = null)
        {
            Native.Need(Native.foley_open_init_bank(bytes, (ulong)bytes.Length, config, out ulong given));
            return new FoleyEngine(given);
        }

        /// <summary>Gives the devices that can play, as a JSON list of objects with `id`, `name` and `isDefault`. It can take a moment. Threads: any.</summary>
        public static string ListDevices()
        {
            Native.IsDone(Native.foley_list_devices(out IntPtr given));
            return Marshal.PtrToStringUTF8(given);
        }

        /// <summary>Gives those that can record, likewise. Threads: any.</summary>
        public static string ListMicrophones()
        {
            Native.IsDone(Native.foley_list_microphones(out IntPtr given));
            return Marshal.PtrToStringUTF8(given);
        }
    }

    internal static partial class Native
    {
        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_load(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, out uint given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_bank_names(ulong handle, out IntPtr given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_start_loading(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, out FoleyLoad given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_is_loaded(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, [MarshalAs(UnmanagedType.I1)] out bool given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_length(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, out double given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_load_bank(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string path);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_load_bank_bytes(ulong handle, [In] byte[] bytes, ulong length);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_start_loading_bank(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string path, out FoleyLoad given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_start_loading_bank_bytes(ulong handle, [In] byte[] bytes, ulong length, out FoleyLoad given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_load_progress(ulong handle, FoleyLoad load, out float given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_unload_bank(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string name);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_add_sound(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, [In] byte[] bytes, ulong length);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_say(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, [In] FoleySay options, out FoleySpeech given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_skip_line(ulong handle, FoleySpeech speech);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_pause_speech(ulong handle, FoleySpeech speech);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_resume_speech(ulong handle, FoleySpeech speech);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_stop_speech(ulong handle, FoleySpeech speech);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_stop_all_speech(ulong handle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_is_speaking(ulong handle, [MarshalAs(UnmanagedType.I1)] out bool given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_save_said(ulong handle, out IntPtr given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_restore_said(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string saved);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_language(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string tag);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_caption_language(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string tag);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_languages(ulong handle, out IntPtr given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_stats(ulong handle, ref FoleyStats.Raw given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_problems(ulong handle, out IntPtr given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_now(ulong handle, out ulong given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_heard(ulong handle, out ulong given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_schedule(ulong handle, ulong frame);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_tracing(ulong handle, [MarshalAs(UnmanagedType.I1)] bool isOn);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_take_trace(ulong handle, out IntPtr given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_play(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, [In] FoleyPlay options, out FoleyInstance given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_stop(ulong handle, FoleyInstance instance);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_fade_out(ulong handle, FoleyInstance instance, double seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_finish(ulong handle, FoleyInstance instance);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_pause(ulong handle, FoleyInstance instance, double fade);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_resume(ulong handle, FoleyInstance instance, double fade);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_seek(ulong handle, FoleyInstance instance, double seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_volume(ulong handle, FoleyInstance instance, float volume, double fade);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_pitch(ulong handle, FoleyInstance instance, float pitch, double fade);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_position(ulong handle, FoleyInstance instance, FoleyVector position);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_direction(ulong handle, FoleyInstance instance, FoleyVector direction);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_occlusion(ulong handle, FoleyInstance instance, float amount, double fade);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_obstruction(ulong handle, FoleyInstance instance, float amount, double fade);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_instance_parameter(ulong handle, FoleyInstance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, float value);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_instance_label(ulong handle, FoleyInstance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, [MarshalAs(UnmanagedType.LPUTF8Str)] string label);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_is_alive(ulong handle, FoleyInstance instance, [MarshalAs(UnmanagedType.I1)] out bool given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_status(ulong handle, FoleyInstance instance, ref FoleyStatus.Raw given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_level(ulong handle, FoleyInstance instance, out float given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_next_beat(ulong handle, FoleyInstance instance, [MarshalAs(UnmanagedType.I1)] bool isBar, out ulong given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_open_live(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, uint rate, uint channels, [MarshalAs(UnmanagedType.I1)] bool isVoice, double latency, out ulong given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_close_live(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string name);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_writer_push(ulong handle, [In] float[] samples, ulong length, out ulong given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_writer_buffered(ulong handle, out double given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_writer_close(ulong handle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_open_microphone(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, [MarshalAs(UnmanagedType.LPUTF8Str)] string id, out ulong given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_microphone_has_failed(ulong handle, [MarshalAs(UnmanagedType.I1)] out bool given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_microphone_close(ulong handle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_open_tap(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string bus, out ulong given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_tap_read(ulong handle, [Out] float[] samples, ulong length, out ulong given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_tap_close(ulong handle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_parameter(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, float value);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_label(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, [MarshalAs(UnmanagedType.LPUTF8Str)] string label);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_parameter(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, out float given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_bus_volume(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string bus, float volume, double fade);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_player_volume(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string bus, float volume);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_bus_pitch(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string bus, float pitch, double fade);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_bus_send(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string bus, [MarshalAs(UnmanagedType.LPUTF8Str)] string to, float gain, double fade);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_bus_effect(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string bus, [MarshalAs(UnmanagedType.LPUTF8Str)] string effect, [MarshalAs(UnmanagedType.LPUTF8Str)] string setting, float value, double fade);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_bus_muted(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string bus, [MarshalAs(UnmanagedType.I1)] bool isMuted);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_bus_soloed(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string bus, [MarshalAs(UnmanagedType.I1)] bool isSoloed);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_bus_paused(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string bus, [MarshalAs(UnmanagedType.I1)] bool isPaused, double fade);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_stop_bus(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string bus, double fade);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_add_bus(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string json);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_remove_bus(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string bus);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_snapshot(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, float intensity, double fade);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_meter(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string bus, ref FoleyMeter.Raw given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_open_analyzer(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string bus, out ulong given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_analyzer_loudness(ulong handle, ref FoleyLoudness.Raw given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_analyzer_spectrum(ulong handle, [Out] float[] bands, ulong length);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_analyzer_close(ulong handle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_music(ulong handle, FoleyInstance instance, ref FoleyMusic.Raw given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_stinger(ulong handle, FoleyInstance instance, [MarshalAs(UnmanagedType.LPUTF8Str)] string name);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_notify_ahead(ulong handle, FoleyInstance instance, double seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_save_music(ulong handle, FoleyInstance instance, out IntPtr given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_update(ulong handle, out uint given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_update_with(ulong handle, FoleyOccluder occluder, IntPtr user, out uint given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_notice(ulong handle, uint index, ref FoleyNotice.Raw given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_version(out IntPtr given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_open([MarshalAs(UnmanagedType.LPUTF8Str)] string folder, [In] FoleyConfig config, out ulong given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_open_init_bank([In] byte[] bytes, ulong length, [In] FoleyConfig config, out ulong given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_close(ulong handle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_list_devices(out IntPtr given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_list_microphones(out IntPtr given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_device(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string id);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_buffer_frames(ulong handle, uint frames);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_suspended(ulong handle, [MarshalAs(UnmanagedType.I1)] bool isSuspended);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_output_stats(ulong handle, ref FoleyOutputStats.Raw given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_take_renderer(ulong handle, out ulong given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_renderer_prepare(ulong handle, uint rate, uint channels);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_renderer_render(ulong handle, [Out] float[] samples, ulong length);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_renderer_set_latency(ulong handle, double seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_renderer_close(ulong handle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_add_rig(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string profile, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, out FoleyRig given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_remove_rig(ulong handle, FoleyRig rig);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_post(ulong handle, FoleyRig rig, [MarshalAs(UnmanagedType.LPUTF8Str)] string @event, [In] FoleyRequest options, out FoleyInstance given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_start_loop(ulong handle, FoleyRig rig, [MarshalAs(UnmanagedType.LPUTF8Str)] string @event, [In] FoleyRequest options, out FoleyInstance given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_stop_loop(ulong handle, FoleyRig rig, [MarshalAs(UnmanagedType.LPUTF8Str)] string @event);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_finish_loop(ulong handle, FoleyRig rig, [MarshalAs(UnmanagedType.LPUTF8Str)] string @event);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_play_on_rig(ulong handle, FoleyRig rig, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, [In] FoleyPlay options, out FoleyInstance given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_rig_position(ulong handle, FoleyRig rig, FoleyVector position);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_rig_state(ulong handle, FoleyRig rig, [MarshalAs(UnmanagedType.LPUTF8Str)] string tags);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_rig_profile(ulong handle, FoleyRig rig, [MarshalAs(UnmanagedType.LPUTF8Str)] string profile);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_rig_parameter(ulong handle, FoleyRig rig, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, float value);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_rig_label(ulong handle, FoleyRig rig, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, [MarshalAs(UnmanagedType.LPUTF8Str)] string label);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_rig_enabled(ulong handle, FoleyRig rig, [MarshalAs(UnmanagedType.I1)] bool isEnabled);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_rig_socket(ulong handle, FoleyRig rig, FoleyAnchor anchor);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_rig_speaker(ulong handle, FoleyRig rig, [MarshalAs(UnmanagedType.LPUTF8Str)] string speaker);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_listener(ulong handle, uint index, [In] FoleyListener listener);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_listening(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string listening);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_add_anchor(ulong handle, FoleyVector position, out FoleyAnchor given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_anchor_position(ulong handle, FoleyAnchor anchor, FoleyVector position);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_remove_anchor(ulong handle, FoleyAnchor anchor);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_room(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, [MarshalAs(UnmanagedType.LPUTF8Str)] string json);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_remove_room(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string name);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_room_at(ulong handle, FoleyVector position, out IntPtr given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_portal(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, [MarshalAs(UnmanagedType.LPUTF8Str)] string json);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_portal_open(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, float open);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_remove_portal(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string name);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_open_submitter(ulong handle, out ulong given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_parameter_id(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, out ushort given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_submitter_register(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string priority, out ulong given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_submitter_unregister(ulong handle, ulong @object);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_submitter_set_position(ulong handle, ulong @object, FoleyVector position);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_submitter_set_parameter(ulong handle, ulong @object, ushort id, float value);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_submitter_set_global_parameter(ulong handle, ushort id, float value);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_submitter_post(ulong handle, ulong @object, uint playable, [In] FoleyCue options, out ulong given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_submitter_stop(ulong handle, ulong playing, double fade);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_submitter_close(ulong handle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_add_emitter(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, [In] FoleyEmit options, out FoleyEmitter given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_add_saved_emitter(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string json, FoleyVector position, out FoleyEmitter given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_remove_emitter(ulong handle, FoleyEmitter emitter);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_play_emitter(ulong handle, FoleyEmitter emitter);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_stop_emitter(ulong handle, FoleyEmitter emitter);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_finish_emitter(ulong handle, FoleyEmitter emitter);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_fade_out_emitter(ulong handle, FoleyEmitter emitter, double seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_emitter_position(ulong handle, FoleyEmitter emitter, FoleyVector position);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_emitter_direction(ulong handle, FoleyEmitter emitter, FoleyVector direction);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_emitter_volume(ulong handle, FoleyEmitter emitter, float volume, double fade);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_emitter_shape(ulong handle, FoleyEmitter emitter, [MarshalAs(UnmanagedType.LPUTF8Str)] string json);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_emitter_parameter(ulong handle, FoleyEmitter emitter, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, float value);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_emitter_label(ulong handle, FoleyEmitter emitter, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, [MarshalAs(UnmanagedType.LPUTF8Str)] string label);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_is_emitter_sounding(ulong handle, FoleyEmitter emitter, [MarshalAs(UnmanagedType.I1)] out bool given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_add_trigger(ulong handle, [MarshalAs(UnmanagedType.LPUTF8Str)] string json, FoleyVector position, out FoleyTrigger given);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_send(ulong handle, FoleyTrigger trigger, [MarshalAs(UnmanagedType.LPUTF8Str)] string message);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_set_trigger_position(ulong handle, FoleyTrigger trigger, FoleyVector position);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern FoleyResult foley_remove_trigger(ulong handle, FoleyTrigger trigger);
    }
}
