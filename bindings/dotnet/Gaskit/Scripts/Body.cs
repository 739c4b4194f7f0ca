using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Gaskit.Native;

namespace Gaskit;

/// <summary>An ability's class as the library knows it: its needs, its continuations, and the functions that C calls.</summary>
internal sealed unsafe class Body
{
    private const int NeedSize = 8; // A handle of a definition, a tag and a number's id all have it.

    private static readonly IntPtr ActivateAddress = Callbacks.AddressOf<gas_body_desc_activate>(OnActivate);
    private static readonly IntPtr ContinueAddress = Callbacks.AddressOf<gas_wait_delay_callback>(OnContinue);
    private static readonly IntPtr EndAddress = Callbacks.AddressOf<gas_body_desc_end>(OnEnd);
    private static readonly IntPtr CanActivateAddress = Callbacks.AddressOf<gas_body_desc_can_activate>(OnCanActivate);
    private static readonly IntPtr CanPayAddress = Callbacks.AddressOf<gas_body_desc_can_pay>(OnCanPay);
    private static readonly IntPtr PayAddress = Callbacks.AddressOf<gas_body_desc_pay>(OnPay);

    private readonly Ability prototype;
    private readonly Type[] lineage;
    private readonly FieldInfo[] needs;
    private readonly MethodInfo[] continuations;
    private readonly string[] continuationNames;

    public Body(Ability prototype)
    {
        this.prototype = prototype;
        Type type = prototype.GetType();
        string faults = string.Join("\n", RollbackCheck.FaultsOf(type));
        if (faults.Length > 0) throw new ArgumentException($"{type.Name} would not roll back:\n{faults}");

        lineage = [.. Members.Lineage(type)];
        needs = [.. lineage.SelectMany(level => level.GetFields(Members.Own)).Where(field => Members.Marker<NeedAttribute>(field) is not null)];
        // State holds a continuation's place. In order of name, that is the same in every language.
        continuations = [.. lineage
            .SelectMany(level => level.GetMethods(Members.Own | BindingFlags.Static))
            .Where(method => method.IsDefined(typeof(ContinuationAttribute)))
            .Select(method => method.GetBaseDefinition())
            .Distinct()
            .OrderBy(method => Members.KeyOf(method.Name), StringComparer.Ordinal)];
        // Interned, each is the very string that nameof gives, so comparing is quick.
        continuationNames = [.. continuations.Select(method => string.Intern(method.Name))];

        foreach (MethodInfo method in continuations)
        {
            if (method.IsStatic || method.IsGenericMethod || method.ReturnType != typeof(void) || method.GetParameters().Length > 0)
                throw new ArgumentException($"The continuation {type.Name}.{method.Name} must be declared as void {method.Name}().");
        }
    }

    public gas_body_desc Describe(string name, Scratch scratch) => new()
    {
        name = scratch.Text(name),
        activate = ActivateAddress,
        end = IfOverridden("OnEnd", EndAddress),
        can_activate = IfOverridden("CanActivate", CanActivateAddress),
        can_pay = IfOverridden("CanPay", CanPayAddress),
        pay = IfOverridden("Pay", PayAddress),
        callbacks = new gas_callbacks
        {
            names = continuations.Length > 0 ? scratch.Text(string.Join(", ", continuationNames.Select(Members.KeyOf))) : null,
            functions = scratch.List(continuations.Select(_ => ContinueAddress).ToArray()),
        },
        needs = new gas_needs_desc
        {
            size = (nuint)(needs.Length * NeedSize),
            members = scratch.List(needs.Select((field, index) => DescribeNeed(field, index, scratch)).ToArray()),
        },
        state = prototype.DescribeState(scratch),
    };

    /// <summary>A copy of the prototype for one ability in one world, with its needs filled in.</summary>
    public Ability Instantiate(World world, gas_activation* act)
    {
        Ability copy = prototype.Copy(world, this, continuations);
        for (int i = 0; i < needs.Length; i++)
        {
            byte* given = (byte*)act->needs + (i * NeedSize);
            Type type = needs[i].FieldType;
            needs[i].SetValue(copy, type == typeof(Number) ? new Number(copy, *(nuint*)given) : Marshal.PtrToStructure((IntPtr)given, type));
        }
        return copy;
    }

    public nuint PlaceOf(string continuation)
    {
        for (int i = 0; i < continuationNames.Length; i++)
            if (continuationNames[i] == continuation) return (nuint)i;
        throw new ArgumentException($"{prototype.GetType().Name} has no method {continuation} that is marked [Continuation].");
    }

    private static gas_need DescribeNeed(FieldInfo field, int index, Scratch scratch)
    {
        string name = Members.NameOf(field);
        string? type = field.FieldType == typeof(Number) ? "gas_number_id" : Handles.All.FirstOrDefault(IsFit).Name;
        return new gas_need
        {
            name = scratch.Text(Members.KeyOf(name)),
            type = scratch.Text(type ?? throw new ArgumentException(
                $"The need {field.DeclaringType.Name}.{name} must be a Number, a Tag, or a definition's handle such as an EffectId.")),
            offset = (nuint)(index * NeedSize),
            fallback = scratch.Text(Members.Marker<NeedAttribute>(field)!.Fallback),
        };

        bool IsFit((Type Type, string Name, gas_field_type Field, int, int) handle) =>
            handle.Type == field.FieldType && handle.Field is gas_field_type.GAS_FIELD_DEFINITION or gas_field_type.GAS_FIELD_TAG;
    }

    // A hook that the class leaves alone is not given to the library, and so costs nothing.
    private IntPtr IfOverridden(string hook, IntPtr address) =>
        lineage.Any(level => level.GetMethods(Members.Own).Any(method => method.Name == hook)) ? address : default;

    [MonoPInvokeCallback(typeof(gas_body_desc_activate))]
    private static void OnActivate(gas_activation* act) => Ability.Call(act, Ability.Hook.Activate);

    [MonoPInvokeCallback(typeof(gas_wait_delay_callback))]
    private static void OnContinue(gas_activation* act, gas_task_result* result) => Ability.Call(act, Ability.Hook.Continue, result);

    [MonoPInvokeCallback(typeof(gas_body_desc_end))]
    private static void OnEnd(gas_activation* act, EndReason reason) => Ability.Call(act, Ability.Hook.End, reason: reason);

    [MonoPInvokeCallback(typeof(gas_body_desc_can_activate))]
    private static byte OnCanActivate(gas_activation* act) => Ability.Call(act, Ability.Hook.CanActivate) ? (byte)1 : (byte)0;

    [MonoPInvokeCallback(typeof(gas_body_desc_can_pay))]
    private static byte OnCanPay(gas_activation* act) => Ability.Call(act, Ability.Hook.CanPay) ? (byte)1 : (byte)0;

    [MonoPInvokeCallback(typeof(gas_body_desc_pay))]
    private static void OnPay(gas_activation* act) => Ability.Call(act, Ability.Hook.Pay);
}
