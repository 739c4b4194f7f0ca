// Finding handles by name, and names by handle. An unknown name throws, and says which is nearest.

using System;
using System.Collections.Generic;
using Gaskit.Native;
using static Gaskit.Native.Api;
using static Gaskit.Native.gas_kind;

namespace Gaskit;

public sealed unsafe partial class Definitions
{
    private readonly Dictionary<string, TagQuery> queries = [];
    private readonly Dictionary<string, Formula> formulas = [];

    /// <summary>A hash of the content, by which a client knows that it has its server's.</summary>
    public ulong Fingerprint => gas_defs_fingerprint(Frozen);

    internal gas_defs* Frozen
    {
        get
        {
            Freeze();
            return Handle;
        }
    }

    /// <summary>Finds an ability.</summary>
    public AbilityId Ability(string name) => new(Find(GAS_KIND_ABILITY, name));

    /// <summary>Finds an ability set.</summary>
    public AbilitySetId AbilitySet(string name) => new(Find(GAS_KIND_ABILITY_SET, name));

    /// <summary>Finds "Vitals.Health", or "Health" if only one set has it.</summary>
    public AttributeId Attribute(string name) => new(Find(GAS_KIND_ATTRIBUTE, name));

    /// <summary>Finds an attribute set.</summary>
    public AttributeSetId AttributeSet(string name) => new(Find(GAS_KIND_ATTRIBUTE_SET, name));

    /// <summary>Finds a clock that the game advances by hand.</summary>
    public ClockId Clock(string name) => new(Find(GAS_KIND_CLOCK, name));

    /// <summary>Finds a named condition.</summary>
    public ConditionId Condition(string name) => new(Find(GAS_KIND_CONDITION, name));

    /// <summary>Finds an effect.</summary>
    public EffectId Effect(string name) => new(Find(GAS_KIND_EFFECT, name));

    /// <summary>Finds an input.</summary>
    public InputId Input(string name) => new(Find(GAS_KIND_INPUT, name));

    /// <summary>Finds a template.</summary>
    public TemplateId Template(string name) => new(Find(GAS_KIND_TEMPLATE, name));

    /// <summary>Finds a store, which must have been defined with this struct.</summary>
    public Store<T> Store<T>(string name) where T : unmanaged => new(new StoreId(FindWithData<T>(GAS_KIND_STORE, "store", name)));

    /// <summary>Finds a command, which must have been defined with this struct.</summary>
    public Command<T> Command<T>(string name) where T : unmanaged => new(new CommandId(FindWithData<T>(GAS_KIND_COMMAND, "command", name)));

    /// <summary>Finds a tag.</summary>
    public Tag Tag(string name)
    {
        gas_error error;
        Tag found;
        fixed (byte* text = Utf8.Encode(name, stackalloc byte[Utf8.Short])) found = gas_find_tag(Frozen, text, &error);
        return found.IsNone ? throw GasException.From(&error) : found;
    }

    /// <summary>Parses a query such as "(Wet | Oiled) &amp; !Immune". The definitions keep it, so each text is parsed once.</summary>
    public TagQuery Query(string text)
    {
        gas_tag_table* tags = gas_defs_tags(Frozen);
        lock (queries)
        {
            if (queries.TryGetValue(text, out TagQuery known)) return known;
            gas_error error;
            gas_query* query;
            fixed (byte* bytes = Utf8.Encode(text)) query = gas_query_parse(tags, bytes, &error);
            return queries[text] = query != null ? new TagQuery(this, query) : throw GasException.From(&error);
        }
    }

    /// <summary>Compiles a formula such as "source.Power - Armour". The definitions keep it, as they do a query.</summary>
    public Formula Formula(string text)
    {
        gas_defs* defs = Frozen;
        lock (formulas)
        {
            if (formulas.TryGetValue(text, out Formula known)) return known;
            using var scratch = new Scratch();
            var desc = new gas_formula_desc { text = scratch.Text(text) };
            gas_error error;
            gas_formula* formula = gas_formula_create(defs, &desc, &error);
            return formulas[text] = formula != null ? new Formula(this, formula) : throw GasException.From(&error);
        }
    }

    /// <summary>Its name in content, or "" for a bad handle.</summary>
    public string NameOf(DefinitionId definition) => Utf8.Decode(gas_name(Frozen, definition.Id))!;

    /// <summary>Its whole dotted name, or "" for a bad handle.</summary>
    public string NameOf(Tag tag) => Utf8.Decode(gas_tag_name(gas_defs_tags(Frozen), tag))!;

    /// <summary>Its <c>title</c> or, with none, its name.</summary>
    public string TitleOf(DefinitionId definition) => Utf8.Decode(gas_title_of(Frozen, definition.Id))!;

    /// <summary>Its <c>icon</c>, or null.</summary>
    public string? IconOf(DefinitionId definition) => Utf8.Decode(gas_display_of(Frozen, definition.Id)->icon);

    /// <summary>One entry of its <c>data</c>, or null.</summary>
    public string? DataOf(DefinitionId definition, string name)
    {
        fixed (byte* text = Utf8.Encode(name, stackalloc byte[Utf8.Short])) return Utf8.Decode(gas_display_data(Frozen, definition.Id, text));
    }

    private ulong Find(gas_kind kind, string name)
    {
        gas_error error;
        ulong id;
        fixed (byte* text = Utf8.Encode(name, stackalloc byte[Utf8.Short])) id = gas_defs_find(Frozen, kind, text, &error);
        return id == 0 ? throw GasException.From(&error) : id;
    }

    private ulong FindWithData<T>(gas_kind kind, string kindName, string name)
    {
        ulong id = Find(kind, name);
        if (dataTypes.TryGetValue($"{kindName} {name}", out Type type) && type == typeof(T)) return id;
        throw new ArgumentException($"The {kindName} {name} was not defined with the struct {typeof(T).Name}.", nameof(name));
    }
}

/// <summary>A test of tags, from <see cref="Definitions.Query"/>.</summary>
public sealed unsafe class TagQuery
{
    internal TagQuery(Definitions definitions, gas_query* pointer)
    {
        Definitions = definitions;
        Pointer = pointer;
    }

    internal Definitions Definitions { get; }

    internal gas_query* Pointer { get; }
}

/// <summary>A compiled formula, from <see cref="Definitions.Formula"/>.</summary>
public sealed unsafe class Formula
{
    internal Formula(Definitions definitions, gas_formula* pointer)
    {
        Definitions = definitions;
        Pointer = pointer;
    }

    internal Definitions Definitions { get; }

    internal gas_formula* Pointer { get; }
}
