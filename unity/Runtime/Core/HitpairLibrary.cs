using System;
using System.Text;
using Hitpair.Native;

namespace Hitpair
{
    /// <summary>The native library as a whole.</summary>
    public static unsafe class HitpairLibrary
    {
        private const string Replace =
            "Install the scripts and the native library from the same release, then restart the editor, " +
            "which keeps the old library loaded until it quits.";

        private static volatile bool _checked;

        /// <summary>The native library's version, such as "1.2.3".</summary>
        public static string Version
        {
            get
            {
                EnsureLoaded();
                return Text(NativeMethods.hitpair_version());
            }
        }

        /// <summary>The message of the last native call that failed on this thread.</summary>
        public static string LastError
        {
            get
            {
                EnsureLoaded();
                return Text(NativeMethods.hitpair_last_error());
            }
        }

        internal static void EnsureLoaded()
        {
            if (_checked) return;
            uint version;
            try
            {
                version = NativeMethods.hitpair_abi_version();
            }
            catch (EntryPointNotFoundException error)
            {
                throw Unavailable($"The library named \"hitpair\" is not Hitpair's. {Replace}", error);
            }
            catch (Exception error) when (error is DllNotFoundException || error is BadImageFormatException)
            {
                throw Unavailable(
                    "Hitpair's native library (hitpair.dll, libhitpair.so or libhitpair.dylib) could not be loaded. " +
                    "In Unity, check that the package has a binary for this platform and CPU under Runtime/Plugins; " +
                    "`cargo xtask install <project>` builds one. On macOS, clear the quarantine of a downloaded one " +
                    "with `xattr -dr com.apple.quarantine`. Outside Unity, put it beside the program.",
                    error);
            }
            if (version < NativeMethods.HITPAIR_ABI_VERSION)
            {
                throw Unavailable(
                    $"Hitpair's native library has ABI version {version}, but these scripts need " +
                    $"{NativeMethods.HITPAIR_ABI_VERSION}. {Replace}",
                    null);
            }
            _checked = true;
        }

        internal static void Check(int status)
        {
            if (status != NativeMethods.HITPAIR_OK) throw new HitpairException((HitpairStatus)status, LastError);
        }

        private static HitpairException Unavailable(string message, Exception cause) =>
            new HitpairException(HitpairStatus.LibraryUnavailable, message, cause);

        private static string Text(byte* utf8)
        {
            int length = 0;
            while (utf8[length] != 0) length++;
            return Encoding.UTF8.GetString(utf8, length);
        }
    }
}
