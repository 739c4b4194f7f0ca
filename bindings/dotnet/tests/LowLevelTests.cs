using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Gaskit.Native;

namespace Gaskit.Tests;

internal sealed unsafe class LowLevelTests : Game
{
    private const BindingFlags Statics = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.DeclaredOnly;

    public static void EveryStructIsLaidOutAsInC()
    {
        Expect.True(Layouts.All.Length > 250);
        foreach ((Type type, int size, (string Name, int Offset)[] fields) in Layouts.All)
        {
            Expect.Equal((type, size), (type, Marshal.SizeOf(type)));
            foreach ((string name, int offset) in fields) Expect.Equal((type, name, offset), (type, name, (int)Marshal.OffsetOf(type, name)));
        }
    }

    public static void EveryFunctionIsInTheNativeLibrary()
    {
        MethodInfo[] imports = [.. typeof(Api).GetMethods(Statics).Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl))];
        Expect.True(imports.Length > 800);
        Array.ForEach(imports, Marshal.Prelink);
    }

    public static void TheVersionsAgree()
    {
        Expect.Equal(Api.HeaderVersion, Library.Version);
        Expect.Equal(Library.Version, typeof(Library).Assembly.GetName().Version!.ToString(3));
    }

    public static void TimesAreExactAndForeverIsLongest()
    {
        Expect.Equal(Seconds(1), GasTime.Frame(144) * 144);
        Expect.Equal(Seconds(0.25), TimeSpan.FromMilliseconds(250));
        Expect.True(GasTime.Forever > Seconds(1e9) && (GasTime.Forever - Seconds(1)).IsForever);
        Expect.Equal("1.5 s", (Seconds(2) - Seconds(0.5)).ToString());
    }

    public static void VectorsCrossByValue()
    {
        Vec3 sum = (new Vec3(1, 2, 3) * 2) + new System.Numerics.Vector3(1, 0, 6);
        Expect.Equal(new Vec3(3, 4, 12), sum);
        Expect.Equal(13, sum.Length());
    }

    public void EveryCallbackIsStaticAndMarkedForAheadOfTimeCompilers()
    {
        World.SetPhysics();
        Own(new Server(World));
        Own(new Client(Own(new World(Defs))));
        FieldInfo field = typeof(World).Assembly.GetType("Gaskit.Callbacks")!.GetField("Kept", Statics)!;
        var kept = (System.Collections.Generic.List<Delegate>)field.GetValue(null)!;
        Expect.True(kept.Count >= 12);
        foreach (MethodInfo method in kept.Select(callback => callback.Method))
            Expect.True(method.IsStatic && method.CustomAttributes.Any(marker => marker.AttributeType.Name == "MonoPInvokeCallbackAttribute"));
    }

    public void TheLowLevelTakesTheHighLevelsHandles()
    {
        var roll = new gas_fixed_roll { value = 0.25, times = 1 };
        Expect.Equal(Status.Ok, Api.gas_fix_roll(World.Handle, Mage, &roll));
        Expect.Equal(0.25, Mage.Random());
    }

    public void AnErrorOfTheLowLevelIsReportedByTheNextCall()
    {
        Exception? heard = null;
        World.Error += fault => heard = fault;
        Expect.Equal(Status.ZeroHandle, Api.gas_add_tag(World.Handle, default, Burning));
        Expect.Equal(100, Mage[Health]);
        Expect.Equal(Status.ZeroHandle, ((GasException)heard!).Status);
    }
}
