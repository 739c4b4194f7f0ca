using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Gaskit.Native;

namespace Gaskit;

/// <summary>Gives one load its files, and notes their paths.</summary>
internal sealed unsafe class ContentSource : IDisposable
{
    private static readonly IntPtr ReadAddress = Callbacks.AddressOf<gas_content_desc_read_file>(Read);
    private static readonly IntPtr NoteAddress = Callbacks.AddressOf<gas_content_desc_on_file>(Note);

    private readonly Func<string, byte[]?>? readFile;
    private readonly List<string> paths;
    private readonly void* user;
    private GCHandle lastRead;

    public ContentSource(Func<string, byte[]?>? readFile, List<string> paths)
    {
        this.readFile = readFile;
        this.paths = paths;
        user = Callbacks.Hold(this);
    }

    public gas_content_desc Desc => new() { read_file = readFile is null ? default : ReadAddress, on_file = NoteAddress, user = user };

    /// <summary>The first exception of the game's reader. The library took that file to be missing.</summary>
    public CallbackException? Thrown { get; private set; }

    public void Dispose()
    {
        if (lastRead.IsAllocated) lastRead.Free();
        Callbacks.Release(user);
    }

    [MonoPInvokeCallback(typeof(gas_content_desc_read_file))]
    private static byte Read(byte* path, void** bytes, nuint* size, void* user)
    {
        ContentSource source = Callbacks.Held<ContentSource>(user);
        string name = Utf8.Decode(path)!;
        try
        {
            byte[]? content = source.readFile!(name);
            if (content is null) return 0;
            if (source.lastRead.IsAllocated) source.lastRead.Free();
            source.lastRead = GCHandle.Alloc(content, GCHandleType.Pinned);
            *bytes = (void*)source.lastRead.AddrOfPinnedObject();
            *size = (nuint)content.Length;
            return 1;
        }
        catch (Exception thrown)
        {
            source.Thrown ??= new CallbackException($"Reading {name}", thrown);
            return 0;
        }
    }

    [MonoPInvokeCallback(typeof(gas_content_desc_on_file))]
    private static void Note(byte* path, void* user) => Callbacks.Held<ContentSource>(user).paths.Add(Utf8.Decode(path)!);
}
