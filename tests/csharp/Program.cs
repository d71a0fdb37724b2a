// Run from the repository's root by `tests/csharp/run`, with the program and the folder of the compiled games.

using System.Reflection;
using Check;
using VoxelWorkshop;

string program = args[0];
string work = args[1];

var starter = new Game(program, "catalogs");
var catalogs = (Catalogs)Loading.Check(typeof(Catalogs).Assembly, Path.Combine(work, "starter.json"), starter);
Values.Check(catalogs, starter);
MovingIn.Check(program, Path.Combine(work, "moved-in"));

Assembly awkward = Assembly.LoadFrom(Path.Combine(work, "awkward.dll"));
Loading.Check(awkward, Path.Combine(work, "awkward.json"), new Game(program, "tests/csharp/awkward"));

Console.WriteLine($"The generated C# passed {Expect.Count} comparisons.");
