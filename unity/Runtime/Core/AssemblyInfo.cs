using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Hitpair.Unity")]
[assembly: InternalsVisibleTo("Hitpair.Editor")]
[assembly: InternalsVisibleTo("Hitpair.HeadlessTests")]
[assembly: InternalsVisibleTo("Hitpair.Benches")]
[assembly: InternalsVisibleTo("Hitpair.Survivors")]
