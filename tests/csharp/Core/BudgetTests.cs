using System;
using System.Linq;
using NUnit.Framework;

namespace Hitpair.Tests
{
    public static class BudgetTests
    {
        /// <summary>A prop at each whole x from 0 to 99, with that as its user data.</summary>
        private static HitpairBudget Row(BudgetOptions options, out BodyId[] ids)
        {
            var (budget, numbers) = (new HitpairBudget(options), Enumerable.Range(0, 100).ToArray());
            var props = new Props
            {
                Positions = numbers.Select(x => new Float3(x, 0, 0)).ToArray(),
                UserData = numbers.Select(x => (ulong)x).ToArray(),
            };
            budget.AddProps(props, ids = new BodyId[100]);
            return budget;
        }

        private static Foci At(float x) => new Foci { Positions = Column.Repeat(new Float3(x, 0, 0)) };

        private static string Names(Results<Prop> props) => string.Join(" ", props.Select(prop => prop.UserData));

        [Test]
        public static void It_lists_what_to_switch_as_foci_pins_priorities_and_the_origin_change()
        {
            using var budget = Row(new BudgetOptions { MaxActive = 3 }, out var ids);
            budget.Update(At(10.2f));
            Assert.AreEqual(("10 11 9", ids[10]), (Names(budget.SwitchedOn), budget.SwitchedOn[0].Id));
            budget.UpdateProps(ids[50], new Props { Flags = Column.Repeat(PropFlags.Pinned) });
            budget.UpdateProps(new[] { ids[20] }, new Props { Priorities = 15f });
            budget.ShiftOrigin(new Float3(1000, 0, 0));
            budget.Update(At(-989.8f));
            Assert.AreEqual(("50 20", "9 11"), (Names(budget.SwitchedOn), Names(budget.SwitchedOff)));
            budget.RemoveProps(new[] { ids[10], ids[20] });
            Assert.AreEqual("50", Names(budget.Active));
            Assert.AreEqual(1, budget.Update(new Foci { Positions = Array.Empty<Float3>() }).Active);
        }

        [Test]
        public static void It_reports_a_path_that_it_cannot_serve()
        {
            using var budget = Row(new BudgetOptions { MaxActive = 10, MaxToggles = 4 }, out _);
            var racing = At(0);
            (racing.Velocities, racing.LookAheads, racing.Radii) = (Column.Repeat(new Float3(50, 0, 0)), 0.5f, 0.5f);
            var report = budget.Update(racing);
            Assert.AreEqual((4, 26, 22, 6), (report.Active, report.Needed, report.Missing, report.Pending));
            budget.SetOptions(default);
            Assert.AreEqual(0, budget.Update(racing).Missing);
        }

        [Test]
        public static void Bad_settings_and_foci_are_named()
        {
            using var budget = Row(default, out var ids);
            void Fails<T>(string words, Action call) where T : Exception =>
                StringAssert.Contains(words, Assert.Throws<T>(call).Message);
            Fails<ArgumentOutOfRangeException>("MaxActive", () => Row(new BudgetOptions { MaxActive = -1 }, out _));
            Fails<HitpairException>("options.range is -2", () => Row(new BudgetOptions { Range = -2 }, out _));
            Fails<HitpairException>("foci.positions[0]", () => budget.Update(At(float.NaN)));
            Fails<HitpairException>("props.positions is absent", () => budget.AddProps(default, ids));
            Fails<ArgumentException>("Radii has 2", () => budget.UpdateProps(ids, new Props { Radii = new float[2] }));
        }

        [Test]
        public static void A_warm_frame_makes_no_garbage()
        {
            using var budget = Row(new BudgetOptions { MaxActive = 10 }, out var ids);
            int x = 0, toggles = 0;
            Garbage.AssertNoneWhenWarm(() =>
            {
                budget.UpdateProps(ids[0], new Props { Positions = Column.Repeat(new Float3(x, 1, 0)) });
                budget.Update(At(x += 3));
                toggles += budget.SwitchedOn.Count + budget.SwitchedOff.Count;
            });
            Assert.IsTrue(toggles > 100);
        }
    }
}
