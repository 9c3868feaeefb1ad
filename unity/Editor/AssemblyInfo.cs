using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Hitpair.HeadlessTests")]
