using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using Gaskit.Native;
using static Gaskit.Native.gas_field_type;

namespace Gaskit;

/// <summary>
/// Lists the fields of a struct for the library, which then saves and sends each by name. Every
/// runtime lays a sequential struct of plain data out as C does, so the offsets are worked out here.
/// </summary>
internal sealed unsafe class StateLayout
{
    private static readonly Dictionary<Type, Leaf> Leaves = ListLeaves();

    private readonly List<gas_field> fields = [];
    private readonly Scratch scratch;
    private int end;

    private StateLayout(Scratch scratch) => this.scratch = scratch;

    /// <exception cref="ArgumentException">A field could not be saved.</exception>
    public static gas_state_desc Describe<T>(T initial, Scratch scratch) where T : unmanaged
    {
        var layout = new StateLayout(scratch);
        if (LeafOf(typeof(T)) is Leaf leaf)
            layout.Add(leaf, new gas_field { name = scratch.Text("value") });
        else
            layout.AddStruct(typeof(T), "", default);

        if (layout.end != sizeof(T)) throw new ArgumentException($"{typeof(T).Name} must have fields, and no Size or Pack of its own.");
        return new gas_state_desc
        {
            size = (nuint)sizeof(T),
            fields = scratch.List(layout.fields.ToArray()),
            initial = scratch.Copy(new ReadOnlySpan<T>(&initial, 1)),
            alignment = (nuint)AlignmentOf(typeof(T)),
        };
    }

    /// <summary>Gives each field the audience and the range of <paramref name="outer"/>, unless it has its own.</summary>
    private void AddStruct(Type type, string prefix, gas_field outer)
    {
        if (!type.IsLayoutSequential || type.StructLayoutAttribute?.Pack is 1 or 2 or 4)
            throw new ArgumentException($"{type.Name} must have the default, sequential layout to be state.");

        Align(AlignmentOf(type));
        foreach (FieldInfo field in type.GetFields(Members.Own))
        {
            string name = prefix + Members.KeyOf(Members.NameOf(field));
            gas_field row = outer;
            row.name = scratch.Text(name);
            if (field.GetCustomAttribute<SecretAttribute>() is { } secret) row.audience = secret.Audience;
            if (field.GetCustomAttribute<WithinAttribute>() is { } within) (row.least, row.most) = (within.Least, within.Most);

            if (LeafOf(field) is Leaf leaf)
                Add(leaf, row);
            else if (IsPlainStruct(field.FieldType))
                AddStruct(field.FieldType, name + "_", row);
            else
                throw new ArgumentException($"{type.Name}.{Members.NameOf(field)} is a {field.FieldType.Name}, which no save could hold.");
        }
        Align(AlignmentOf(type));
    }

    private void Add(Leaf leaf, gas_field row)
    {
        Align(leaf.Alignment);
        (row.type, row.offset, row.size, row.count) = (leaf.Type, (nuint)end, (nuint)leaf.Size, (nuint)leaf.Count);
        fields.Add(row);
        end += leaf.Size * Math.Max(leaf.Count, 1);
    }

    private void Align(int alignment) => end = (end + alignment - 1) / alignment * alignment;

    private static bool IsPlainStruct(Type type) => type.IsValueType && !type.IsPrimitive;

    private static int AlignmentOf(Type type)
    {
        if (LeafOf(type) is Leaf leaf) return leaf.Alignment;
        if (!IsPlainStruct(type)) return 1;
        return type.GetFields(Members.Own).Select(field => AlignmentOf(field.FieldType)).DefaultIfEmpty(1).Max();
    }

    private static Leaf? LeafOf(Type type) => Leaves.GetValueOrDefault(type.IsEnum ? Enum.GetUnderlyingType(type) : type);

    private static Leaf? LeafOf(FieldInfo field)
    {
        if (field.GetCustomAttribute<FixedBufferAttribute>() is not { } buffer) return LeafOf(field.FieldType);
        Leaf item = Leaves[buffer.ElementType];
        return new Leaf(item.Type, item.Size, buffer.Length);
    }

    private static Dictionary<Type, Leaf> ListLeaves()
    {
        var leaves = new Dictionary<Type, Leaf>
        {
            [typeof(bool)] = new(GAS_FIELD_BOOL, 1),
            [typeof(sbyte)] = new(GAS_FIELD_INT, 1),
            [typeof(short)] = new(GAS_FIELD_INT, 2),
            [typeof(int)] = new(GAS_FIELD_INT, 4),
            [typeof(long)] = new(GAS_FIELD_INT, 8),
            [typeof(byte)] = new(GAS_FIELD_UINT, 1),
            [typeof(char)] = new(GAS_FIELD_UINT, 2),
            [typeof(ushort)] = new(GAS_FIELD_UINT, 2),
            [typeof(uint)] = new(GAS_FIELD_UINT, 4),
            [typeof(ulong)] = new(GAS_FIELD_UINT, 8),
            [typeof(float)] = new(GAS_FIELD_FLOAT, 4),
            [typeof(double)] = new(GAS_FIELD_FLOAT, 8),
            [typeof(GasTime)] = new(GAS_FIELD_TIME, 8),
            [typeof(Vec3)] = new(GAS_FIELD_FLOAT, 4, count: 3),
            [typeof(Quat)] = new(GAS_FIELD_FLOAT, 4, count: 4),
        };
        foreach (var handle in Handles.All) leaves[handle.Type] = new Leaf(handle.Field, handle.Size, alignment: handle.Alignment);
        return leaves;
    }

    /// <summary>What the library holds as one field: an item of <c>Size</c> bytes, or <c>Count</c> of them.</summary>
    private sealed class Leaf(gas_field_type type, int size, int count = 0, int? alignment = null)
    {
        public gas_field_type Type => type;

        public int Size => size;

        public int Count => count;

        public int Alignment => alignment ?? size;
    }
}
