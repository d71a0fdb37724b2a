using System.Collections;
using System.Reflection;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Check;

/// <summary>What holds for any game's generated code. It goes by reflection, since each game has its own classes.</summary>
internal static class Loading
{
    private static readonly string[] Kinds = ["Block", "Item", "Substance", "Reaction", "Recipe"];

    /// <summary>Gives the loaded catalogs.</summary>
    public static object Check(Assembly code, string exportPath, Game game)
    {
        string json = File.ReadAllText(exportPath);
        object catalogs = UnityJson.FromJson(json, code.GetType("VoxelWorkshop.Catalogs")!);

        JsonObject export = JsonNode.Parse(json)!.AsObject();
        // The classes stand for the declarations.
        export.Remove("fields");
        RequireAllHeld(export, catalogs, "the export");

        foreach (string kind in Kinds)
        {
            RequireIdsAndLookups(kind, catalogs, game);
        }
        return catalogs;
    }

    private static void RequireAllHeld(JsonNode node, object held, string path)
    {
        switch (node.GetValueKind())
        {
            case JsonValueKind.Object:
                foreach ((string name, JsonNode? value) in node.AsObject())
                {
                    RequireAllHeld(value!, FieldOf(held, name), $"{path}.{name}");
                }
                RequireWordsKnown(held, path);
                break;
            case JsonValueKind.Array:
                var rows = (IList)held;
                Expect.Same(rows.Count, node.AsArray().Count, $"the length of {path}");
                for (int index = 0; index < rows.Count; index++)
                {
                    RequireAllHeld(node[index]!, rows[index]!, $"{path}[{index}]");
                }
                break;
            case JsonValueKind.Number:
                Expect.Same(Convert.ToDouble(held, null), node.GetValue<double>(), path);
                break;
            case JsonValueKind.String:
                Expect.Same(held, node.GetValue<string>(), path);
                break;
            default:
                Expect.Same(held, node.GetValue<bool>(), path);
                break;
        }
    }

    /// <summary>Each enum property gives None for an empty word, and for no other.</summary>
    private static void RequireWordsKnown(object held, string path)
    {
        foreach (PropertyInfo property in held.GetType().GetProperties())
        {
            FieldInfo field = held.GetType().GetFields().Single(field => Letters(field.Name) == Letters(property.Name));
            IList words = AsList(field.GetValue(held)!);
            IList members = AsList(property.GetValue(held)!);
            for (int index = 0; index < words.Count; index++)
            {
                bool isNone = Convert.ToInt32(members[index], null) == 0;
                Expect.Same(isNone, Equals(words[index], ""), $"whether {path}.{property.Name} is None");
            }
        }
    }

    private static void RequireIdsAndLookups(string kind, object catalogs, Game game)
    {
        Type root = catalogs.GetType();
        MethodInfo byId = root.GetMethod($"Get{kind}", [typeof(uint)])!;
        MethodInfo byKey = root.GetMethod($"Get{kind}", [typeof(string)])!;
        Dictionary<uint, string> constants = root.Assembly.GetType($"VoxelWorkshop.{kind}Ids")!
            .GetFields()
            .ToDictionary(constant => Convert.ToUInt32(constant.GetRawConstantValue(), null), constant => constant.Name);

        foreach (JsonNode? listed in game.Ask("list", kind)["definitions"]!.AsArray())
        {
            uint id = (uint)listed!["id"]!;
            string key = (string)listed["key"]!;
            object found = byId.Invoke(catalogs, [id])!;
            Expect.Same(FieldOf(found, "key"), key, $"the key of {kind} {id}");
            Expect.Same(byKey.Invoke(catalogs, [key]), found, $"the {kind} {key}");
            string start = Letters(key[..Math.Min(key.Length, 100)]);
            Expect.That(Letters(constants[id]).StartsWith(start, StringComparison.Ordinal), $"{key} has a constant");
        }
        Expect.Same(byId.Invoke(catalogs, [0u]), null, $"the {kind} 0");
        Expect.Same(byKey.Invoke(catalogs, ["no such key"]), null, $"an unknown {kind}");
    }

    private static object FieldOf(object held, string name)
    {
        FieldInfo? field = held.GetType().GetField(name);
        Expect.That(field != null, $"{held.GetType()} has the field {name}");
        return field!.GetValue(held)!;
    }

    private static IList AsList(object value) => value as IList ?? new[] { value };

    private static string Letters(string name) => name.Replace("_", "").ToLowerInvariant();
}
