// An actor's abilities, and the input that activates them.

using System;
using Gaskit.Native;
using static Gaskit.Native.Api;

namespace Gaskit;

public readonly unsafe partial struct Actor
{
    /// <summary>Gives it an ability.</summary>
    /// <param name="ability">The ability.</param>
    /// <param name="level">For its curves and formulas.</param>
    /// <param name="input">In place of the ability's own.</param>
    public AbilitySpec Grant(AbilityId ability, double level = 1, InputId input = default)
    {
        var desc = new gas_grant_desc { level = level, zero_level = level == 0, input = input };
        AbilitySpecId made = gas_grant(Home, Id, ability, &desc);
        return new(World, World.Made(made, made.IsNone));
    }

    /// <summary>Gives it a set of abilities and effects, which are revoked as one.</summary>
    public GrantedSet Grant(AbilitySetId set, double level = 1)
    {
        var desc = new gas_grant_desc { level = level, zero_level = level == 0 };
        GrantedSetId made = gas_grant_set(Home, Id, set, &desc);
        return new(World, World.Made(made, made.IsNone));
    }

    /// <summary>Whether the ability has been granted to it.</summary>
    public bool Has(AbilityId ability) => World.Read(gas_granted(Home, Id, ability)) > 0;

    /// <summary>Whether a run of the ability is going.</summary>
    public bool IsRunning(AbilityId ability) => World.Read(gas_running(Home, Id, ability)) > 0;

    /// <summary>Tries to start an ability. A refusal changes nothing, and gives every reason.</summary>
    public Attempt Activate(AbilityId ability, Actor target = default)
    {
        var desc = new gas_activate_desc { target = World.Own(target) };
        return Activate(ability, &desc);
    }

    /// <summary>The same, on a list of actors, hits or points.</summary>
    public Attempt Activate(AbilityId ability, ReadOnlySpan<TargetData> targets)
    {
        fixed (TargetData* items = &targets.First())
        {
            var desc = new gas_activate_desc { targets = new gas_targets { items = items, count = (nuint)targets.Length } };
            return Activate(ability, &desc);
        }
    }

    /// <summary>Why an activation would be refused now. It changes nothing.</summary>
    public ActivationCheck CheckActivation(AbilityId ability, Actor target = default)
    {
        var desc = new gas_activate_desc { target = World.Own(target) };
        AbilitySpecId spec = SpecOf(ability);
        ActivationCheck check;
        World.Check(gas_check_activation(Home, spec, &desc, &check));
        return check;
    }

    /// <summary>The same in words, a line for each reason.</summary>
    public string ExplainActivation(AbilityId ability, Actor target = default)
    {
        World home = World;
        (AbilitySpecId spec, ActorId aim) = (SpecOf(ability), home.Own(target));
        return Utf8.Written((buffer, size) =>
        {
            var desc = new gas_activate_desc { target = aim };
            return home.Read(gas_explain_activation(home.Handle, spec, &desc, buffer, size));
        });
    }

    /// <summary>Cancels the ability's runs, and gives how many it has ended.</summary>
    public int Cancel(AbilityId ability) => World.Count(gas_cancel(Home, Id, ability));

    /// <summary>Cancels all of its runs, and gives how many it has ended.</summary>
    public int CancelAll() => World.Count(gas_cancel_all(Home, Id));

    /// <summary>The time left is zero if the ability is ready.</summary>
    public Cooldown CooldownOf(AbilityId ability) => World.Read(gas_cooldown_of(Home, Id, ability));

    /// <summary>Zero resets it.</summary>
    public bool SetCooldown(AbilityId ability, GasTime left) => World.Check(gas_set_cooldown(Home, Id, ability, left));

    /// <summary>Of an ability that has charges.</summary>
    public Charges ChargesOf(AbilityId ability) => World.Read(gas_charges_of(Home, Id, ability));

    /// <summary>Restores charges, or takes them if the count is negative.</summary>
    public bool AddCharges(AbilityId ability, int count) => World.Check(gas_add_charges(Home, Id, ability, count));

    // ---- Input ----

    /// <summary>Activates the abilities that have the input, and wakes those that wait for it. A refusal shows only as an event.</summary>
    public bool Press(InputId input, Actor target = default)
    {
        var desc = new gas_activate_desc { target = World.Own(target) };
        return World.Check(gas_press(Home, Id, input, &desc));
    }

    /// <summary>Lets the input go.</summary>
    public bool Release(InputId input) => World.Check(gas_release(Home, Id, input));

    /// <summary>Says which inputs are really down, when a release may have been missed: after a load, or on losing the focus.</summary>
    public bool SetInputsDown(ReadOnlySpan<InputId> inputs)
    {
        fixed (InputId* items = &inputs.First()) return World.Check(gas_set_inputs_down(Home, Id, items, (nuint)inputs.Length));
    }

    /// <summary>Says what its player points at. Null is nothing.</summary>
    public bool SetAim(TargetData? aim)
    {
        TargetData given = aim.GetValueOrDefault();
        return World.Check(gas_set_aim(Home, Id, aim.HasValue ? &given : null));
    }

    /// <summary>Completes its waits for targets, with those that their shapes find. False if none waits.</summary>
    public bool ConfirmTargets() => World.Check(gas_confirm_targets(Home, Id, null));

    /// <summary>The same, with these.</summary>
    public bool ConfirmTargets(ReadOnlySpan<TargetData> targets)
    {
        fixed (TargetData* items = &targets.First())
        {
            var list = new gas_targets { items = items, count = (nuint)targets.Length };
            return World.Check(gas_confirm_targets(Home, Id, &list));
        }
    }

    private AbilitySpecId SpecOf(AbilityId ability) => World.Read(gas_find_spec(Home, Id, ability));

    private Attempt Activate(AbilityId ability, gas_activate_desc* desc)
    {
        gas_attempt attempt = default;
        bool accepted = World.Check(gas_activate(Home, Id, ability, desc, &attempt));
        // Only a proxy is refused with no reason of the ability's.
        return new Attempt(!accepted && attempt.refusals == 0 ? Refusals.Network : (Refusals)attempt.refusals, new Run(World, attempt.run));
    }
}
