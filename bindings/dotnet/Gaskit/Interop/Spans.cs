using System;
using System.Runtime.InteropServices;

namespace Gaskit;

internal static class Spans
{
    /// <summary>What to pin. Mono 6.8 declares the span's own GetPinnableReference otherwise than .NET Standard does.</summary>
    public static ref T First<T>(this ReadOnlySpan<T> span) => ref MemoryMarshal.GetReference(span);
}
