using System;
using Gaskit.Native;

namespace Gaskit;

/// <summary>The native library.</summary>
public static unsafe class Library
{
    /// <summary>Its version, as "major.minor.patch".</summary>
    public static string Version => Utf8.Decode(Api.gas_version())!;

    /// <summary>
    /// Throws unless it is the version that this assembly was made for, since any release may lay
    /// its structs out differently. <see cref="Definitions"/> calls this; code that uses only
    /// <see cref="Api"/> should too.
    /// </summary>
    public static void CheckVersion()
    {
        if (IntPtr.Size != sizeof(long)) throw new PlatformNotSupportedException("Gaskit needs a 64-bit process.");
        if (Version == Api.HeaderVersion) return;
        throw new GasException(Status.Mismatch,
            $"Gaskit.dll is version {Api.HeaderVersion}, but {Api.LibraryName} is {Version}; take both from one package");
    }
}
