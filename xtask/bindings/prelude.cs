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
