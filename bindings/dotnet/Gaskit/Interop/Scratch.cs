using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Gaskit.Native;

namespace Gaskit;

/// <summary>Pins what a descriptor points to, until the library has copied it.</summary>
internal sealed unsafe class Scratch : IDisposable
{
    private readonly List<GCHandle> pins = [];

    public T* Copy<T>(ReadOnlySpan<T> items) where T : unmanaged
    {
        if (items.IsEmpty) return null;
        var pin = GCHandle.Alloc(MemoryMarshal.AsBytes(items).ToArray(), GCHandleType.Pinned);
        pins.Add(pin);
        return (T*)pin.AddrOfPinnedObject();
    }

    public byte* Text(string? text) => Copy<byte>(Utf8.Encode(text));

    public gas_list List<T>(T[] items) where T : unmanaged => new() { items = Copy<T>(items), count = (nuint)items.Length };

    public void Dispose()
    {
        foreach (GCHandle pin in pins) pin.Free();
        pins.Clear();
    }
}
