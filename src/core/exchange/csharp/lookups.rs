//! The look-ups by id and by key. They are the same for every game.

use super::code::Code;
use super::model::{ROOT_CLASS, class_name};
use crate::core::schema::kind::Kind;

/// [`of_kind`] fills in each word that starts with `$`.
const OF_ONE_KIND: &str = "\
[NonSerialized]
private Dictionary<string, uint> $nounIds;

/// <summary>The $noun with this id, or null.$remark</summary>
public $class Get$Noun(uint id)
{
    int index = FirstIndex($list, id, $noun => $noun.id);
    return index < 0 ? null : $list[index];
}

/// <summary>The $noun with this key, or null.$remark</summary>
public $class Get$Noun(string key)
{
    if ($nounIds == null)
    {
        $nounIds = IdsByKey($list, $noun => $noun.key, $noun => $noun.id);
    }
    uint id;
    return key != null && $nounIds.TryGetValue(key, out id) ? Get$Noun(id) : null;
}";

const BY_PHASE: &str = "\
/// <summary>The record of the substance with this id in one phase, or null.</summary>
public SubstanceData GetSubstance(uint id, Phase phase)
{
    int index = FirstIndex(substances, id, substance => substance.id);
    while (index >= 0 && index < substances.Length && substances[index].id == id)
    {
        if (substances[index].Phase == phase)
        {
            return substances[index];
        }
        index++;
    }
    return null;
}

/// <summary>The record of the substance with this key in one phase, or null.</summary>
public SubstanceData GetSubstance(string key, Phase phase)
{
    SubstanceData first = GetSubstance(key);
    return first == null ? null : GetSubstance(first.id, phase);
}";

const SEARCHES: &str = "\
// The first index with this id in a list that is sorted by id, or -1.
private static int FirstIndex<T>(T[] list, uint id, Func<T, uint> idOf)
{
    int low = 0;
    int high = list.Length;
    while (low < high)
    {
        int middle = low + (high - low) / 2;
        if (idOf(list[middle]) < id)
        {
            low = middle + 1;
        }
        else
        {
            high = middle;
        }
    }
    return low < list.Length && idOf(list[low]) == id ? low : -1;
}

private static Dictionary<string, uint> IdsByKey<T>(
    T[] list, Func<T, string> keyOf, Func<T, uint> idOf)
{
    var ids = new Dictionary<string, uint>(list.Length);
    foreach (T definition in list)
    {
        ids[keyOf(definition)] = idOf(definition);
    }
    return ids;
}";

pub(super) fn write() -> Code {
    let mut code = Code::new();
    code.line("using global::System;");
    code.line("using global::System.Collections.Generic;");
    code.gap();
    code.open(&format!("public partial class {ROOT_CLASS}"));
    for kind in Kind::WITH_IDS {
        code.gap();
        code.line(&of_kind(kind));
    }
    for members in [BY_PHASE, SEARCHES] {
        code.gap();
        code.line(members);
    }
    code.close();
    code
}

fn of_kind(kind: Kind) -> String {
    let remark = if kind == Kind::Substance { " It is the first of its phases." } else { "" };
    OF_ONE_KIND
        .replace("$class", &class_name(&kind.struct_name()))
        .replace("$Noun", &kind.struct_name())
        .replace("$noun", kind.name())
        .replace("$list", kind.plural())
        .replace("$remark", remark)
}
