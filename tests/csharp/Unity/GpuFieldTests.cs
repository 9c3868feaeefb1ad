using System;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.Experimental.Rendering;
using UnityEngine.TestTools;

namespace Hitpair.Tests
{
    public sealed class GpuFieldTests : ShorelineTest
    {
        [Test]
        public void Shaders_get_the_packed_field_in_a_linear_texture_and_a_buffer_with_what_locates_it()
        {
            var shoreline = Beach();
            (shoreline.upload, shoreline.calmDistance) = (GpuUpload.Texture | GpuUpload.Buffer, 3);
            Frames();
            var (material, compute) = (new Material((Shader)null), new ComputeShader());
            shoreline.gpuField.Bind(material);
            shoreline.gpuField.Bind(compute, 0);
            foreach (var values in new[] { Shader.Globals, material.Values, compute.Values })
            {
                var texture = values.Resource<Texture>("_HitpairShorelineTexture");
                Assert.AreEqual(GraphicsFormat.R8G8B8A8_UNorm, texture.graphicsFormat);
                HoldsField(texture.Uploaded, shoreline.field);
                HoldsField(values.Resource<GraphicsBuffer>("_HitpairShorelineBuffer").Uploaded, shoreline.field);
                Assert.AreEqual(new Vector4(-16, -16, 1, 1), values.Vector("_HitpairShorelineGrid"));
                Assert.AreEqual(new Vector4(133, 133, 40, 0), values.Vector("_HitpairShorelineSize"));
                Assert.AreEqual(new Vector4(3, 20, 0, 0), values.Vector("_HitpairShorelineWaves"));
            }
            Assert.AreEqual(0.5f, shoreline.WaveDamping(new Vector3(21.5f, 0, 50)));
        }

        [Test]
        public void The_field_is_uploaded_only_when_it_changes_and_not_for_an_obstacle_that_bobs()
        {
            var (shoreline, obstacle) = (Beach(), Make<HitpairObstacle>(60, 50));
            Frames(3);
            var texture = shoreline.gpuField.Texture;
            obstacle.transform.position += Vector3.up;
            Frames(3);
            Assert.AreEqual(1, texture.Uploads);
            obstacle.transform.position += Vector3.right;
            shoreline.seaLevel = 1;
            Frames(RebuildFrames + 3);
            Assert.AreEqual(3, texture.Uploads);
            HoldsField(texture.Uploaded, shoreline.field);
        }

        [Test]
        public void A_buffer_alone_follows_a_change_of_field_size_or_range()
        {
            using var gpu = new HitpairGpuField(GpuUpload.Buffer);
            using var small = HitpairSdf.FromDistances(new SampleGrid(new float[] { -1, 1 }, 2, 1));
            using var large = HitpairSdf.FromHeights(ShorelineTests.Beach(), 0);
            Assert.AreEqual((true, false, true), (gpu.Update(small), gpu.Update(small), gpu.Update(small, 5)));
            Assert.IsTrue(gpu.Update(large) && !gpu.Texture);
            HoldsField(gpu.Buffer.Uploaded, large);
        }

        [Test]
        public void What_a_device_cannot_do_gets_an_error_that_says_what_to_do_instead()
        {
            var (shoreline, heights) = (Beach(), new Texture { width = 2, height = 2 });
            (SystemInfo.maxTextureSize, SystemInfo.supportsComputeShaders) = (128, false);
            SystemInfo.supportsAsyncGPUReadback = false;
            try
            {
                LogAssert.Expect(LogType.Exception, new Regex("133 x 133 texels.*raise its spacing"));
                Frames(2);
                shoreline.upload = GpuUpload.Buffer;
                LogAssert.Expect(LogType.Exception, new Regex("Upload the field as a texture"));
                Frames(2);
                Assert.Throws<NotSupportedException>(() => shoreline.SetTile(1, heights, default, Vector3.one, 1));
                Assert.AreEqual(20f, Distance(shoreline));
            }
            finally
            {
                (SystemInfo.maxTextureSize, SystemInfo.supportsComputeShaders) = (16384, true);
                SystemInfo.supportsAsyncGPUReadback = true;
            }
        }

        private static void HoldsField(byte[] uploaded, HitpairSdf field)
        {
            var expected = new byte[4 * field.Info.Width * field.Info.Height];
            field.Pack(1, field.Info.MaxDistance, expected);
            Assert.IsTrue(Convert.ToBase64String(expected) == Convert.ToBase64String(uploaded));
        }
    }
}
