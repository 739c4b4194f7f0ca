using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Gaskit;

/// <summary>Text on its way to and from C.</summary>
internal static unsafe class Utf8
{
    /// <summary>A buffer of this size on the stack holds any usual name.</summary>
    public const int Short = 256;

    /// <summary>A C function that works like snprintf.</summary>
    public delegate nuint Writer(byte* buffer, nuint size);

    /// <summary>Gives terminated bytes, in <paramref name="room"/> if they fit. Null gives none, which pin as NULL.</summary>
    public static Span<byte> Encode(string? text, Span<byte> room = default)
    {
        if (text is null) return default;
        if (text.Contains('\0')) throw new ArgumentException("The text has a NUL character.", nameof(text));
        int size = Encoding.UTF8.GetByteCount(text) + 1;
        Span<byte> bytes = size <= room.Length ? room[..size] : new byte[size];
        bytes[Encoding.UTF8.GetBytes(text, bytes)] = 0;
        return bytes;
    }

    public static string? Decode(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text);

    public static string Written(Writer write)
    {
        int length = (int)write(null, 0);
        fixed (byte* buffer = new byte[length + 1])
        {
            write(buffer, (nuint)length + 1);
            return Decode(buffer)!;
        }
    }
}
