using System.Text.Json.Nodes;
using VoxelWorkshop;

namespace Check;

/// <summary>The starter as a game would use it, with the formulas of the manual, against the program's numbers.</summary>
internal static class Values
{
    public static void Check(Catalogs catalogs, Game starter)
    {
        BlockData ore = catalogs.GetBlock(BlockIds.MalachiteOre);
        Expect.Same(ore.tool.Kind, ToolKind.Pickaxe, "the ore's tool");
        Expect.Same(catalogs.Kinetics, RateLaw.Fractions, "the rate law");
        Expect.Same(catalogs.GetSubstance("water", Phase.Gas).phase, "Gas", "the phase of steam");
        Expect.Same(catalogs.GetSubstance(SubstanceIds.Malachite, Phase.Gas), null, "malachite as a gas");

        foreach (BlockData block in catalogs.blocks.Where(block => block.composition.Length > 0))
        {
            CompareYields(catalogs, block, starter);
        }
        foreach (SubstanceData record in catalogs.substances)
        {
            CompareState(record, starter);
        }
    }

    private static void CompareYields(Catalogs catalogs, BlockData block, Game starter)
    {
        const double Grade = 0.65;
        JsonArray yields = starter.Ask("assay", block.key, "--grade", $"{Grade}")["components"]!.AsArray();
        foreach ((ComponentData component, JsonNode? wanted) in block.composition.Zip(yields))
        {
            double share = component.Role switch
            {
                Role.PrimaryOre => Grade,
                Role.Gangue => 1 - Grade,
                _ => 1,
            };
            SubstanceData record = catalogs.GetSubstance(component.substance, component.Phase);
            Expect.Same(record.key, (string)wanted!["substance"]!, $"a substance in {block.key}");
            Expect.Near(component.moles * share * record.molar_mass, (double)wanted["grams"]!, $"{record.key}'s mass");
        }
    }

    private static void CompareState(SubstanceData record, Game starter)
    {
        RangeData range = record.shomate[^1];
        double kelvin = (range.t_min + range.t_max) / 2;
        double t = kelvin / 1000;
        double cp = range.a + range.b * t + range.c * t * t + range.d * t * t * t + range.e / (t * t);
        double h = t * (range.a + t * (range.b / 2 + t * (range.c / 3 + t * range.d / 4))) - range.e / t + range.f;

        JsonNode wanted = starter.Ask("state", record.key, "--phase", record.phase, "--at", $"{kelvin}")["states"]![0]!;
        Expect.Near(cp, (double)wanted["cp"]!, $"Cp of {record.key}");
        Expect.Near(h, (double)wanted["h"]!, $"H of {record.key}");
    }
}
