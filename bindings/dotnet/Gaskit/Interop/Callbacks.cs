using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Gaskit;

/// <summary>
/// C calls back only static methods, as ahead-of-time compilation needs. Each finds its object
/// through a <c>user</c> pointer, and lets no exception out.
/// </summary>
internal static unsafe class Callbacks
{
    // An address lasts only as long as its delegate.
    private static readonly List<Delegate> Kept = [];

    public static IntPtr AddressOf<T>(T callback) where T : Delegate
    {
        lock (Kept) Kept.Add(callback);
        return Marshal.GetFunctionPointerForDelegate(callback);
    }

    /// <summary>A <c>user</c> pointer, which keeps the object alive until it is released.</summary>
    public static void* Hold(object target) => (void*)GCHandle.ToIntPtr(GCHandle.Alloc(target));

    public static T Held<T>(void* user) => (T)GCHandle.FromIntPtr((IntPtr)user).Target;

    public static void Release(void* user) => GCHandle.FromIntPtr((IntPtr)user).Free();
}
