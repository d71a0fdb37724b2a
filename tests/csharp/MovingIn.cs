using VoxelWorkshop;

namespace Check;

/// <summary>A studio's own assets, written with the generated classes and imported, as the manual shows.</summary>
internal static class MovingIn
{
    public static void Check(string program, string folder)
    {
        var game = new Game(program, folder);
        game.Ask("new", folder);

        var basalt = new BlockData { id = 900, key = "basalt", name = "Basalt" };
        basalt.custom.hardness = 4.5;
        basalt.occurs.share = 0.1;
        var item = new ItemData { id = 901, key = "basalt", name = "Basalt", max_stack = 64, places = basalt.id };
        string assets = $"{folder}.json";
        File.WriteAllText(assets, UnityJson.ToJson(new Catalogs { blocks = [basalt], items = [item] }));
        Expect.Same(game.Ask("import", assets)["imported"]!.AsArray().Count, 2, "the number of imported definitions");

        game.Ask("export", "--to", "json", "--out", assets);
        var catalogs = (Catalogs)UnityJson.FromJson(File.ReadAllText(assets), typeof(Catalogs));
        BlockData back = catalogs.GetBlock(catalogs.GetItem(901).places);
        Expect.Same(back.id, basalt.id, "the id of the block");
        Expect.Same(back.custom.hardness, 4.5, "its hardness");
        Expect.That(back.solid && back.Render == Render.Opaque, "it is solid and opaque");
        Expect.Same(back.occurs.grade_field.scale, catalogs.grade_field.scale, "its deposit size");
    }
}
