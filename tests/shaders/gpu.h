/* The least Vulkan that runs a compute shader on lavapipe. All of its memory is mapped, and lasts until the exit. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

#define MUST(call) must((call) == VK_SUCCESS, #call)
#define INFO(type, name, ...) (&(type){.sType = VK_STRUCTURE_TYPE_##name, __VA_ARGS__})

/* The bindings of Kernels.hlsl. */
enum { GLOBALS, TEXTURE, BUFFER, ITEMS, TARGET, BINDINGS };
static const VkDescriptorType TYPES[BINDINGS] = {
    VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
    VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE};

static VkDevice device;
static VkDescriptorSet set;
static VkPipelineLayout layout;
static VkCommandBuffer commands;

static void must(int holds, const char *what) {
  if (holds) return;
  printf("FAILED %s\n", what);
  exit(1);
}

static VkPhysicalDevice find_lavapipe(void) {
  VkInstance instance;
  VkPhysicalDevice all[16];
  uint32_t count = 16;
  MUST(vkCreateInstance(INFO(VkInstanceCreateInfo, INSTANCE_CREATE_INFO, .flags = 0), NULL, &instance));
  MUST(vkEnumeratePhysicalDevices(instance, &count, all));
  while (count-- > 0) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(all[count], &properties);
    if (strstr(properties.deviceName, "llvmpipe")) return all[count];
  }
  must(0, "to find lavapipe, which is in Mesa's Vulkan drivers");
  return NULL;
}

/* Lavapipe has one queue family, and one memory type that the host sees coherently. Both have index 0. */
static void gpu_open(void) {
  const float priority = 1;
  VkDescriptorSetLayoutBinding bindings[BINDINGS];
  VkDescriptorPoolSize sizes[BINDINGS];
  VkDescriptorSetLayout set_layout;
  VkDescriptorPool sets;
  VkCommandPool pool;
  for (uint32_t i = 0; i < BINDINGS; i++) {
    bindings[i] = (VkDescriptorSetLayoutBinding){i, TYPES[i], 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
    sizes[i] = (VkDescriptorPoolSize){TYPES[i], 1};
  }
  const VkDeviceQueueCreateInfo *queue =
      INFO(VkDeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority);
  MUST(vkCreateDevice(find_lavapipe(),
      INFO(VkDeviceCreateInfo, DEVICE_CREATE_INFO, .queueCreateInfoCount = 1, .pQueueCreateInfos = queue), NULL,
      &device));
  MUST(vkCreateDescriptorSetLayout(device, INFO(VkDescriptorSetLayoutCreateInfo, DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
      .bindingCount = BINDINGS, .pBindings = bindings), NULL, &set_layout));
  MUST(vkCreatePipelineLayout(device, INFO(VkPipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO,
      .setLayoutCount = 1, .pSetLayouts = &set_layout), NULL, &layout));
  MUST(vkCreateDescriptorPool(device, INFO(VkDescriptorPoolCreateInfo, DESCRIPTOR_POOL_CREATE_INFO,
      .maxSets = 1, .poolSizeCount = BINDINGS, .pPoolSizes = sizes), NULL, &sets));
  MUST(vkAllocateDescriptorSets(device, INFO(VkDescriptorSetAllocateInfo, DESCRIPTOR_SET_ALLOCATE_INFO,
      .descriptorPool = sets, .descriptorSetCount = 1, .pSetLayouts = &set_layout), &set));
  MUST(vkCreateCommandPool(device, INFO(VkCommandPoolCreateInfo, COMMAND_POOL_CREATE_INFO,
      .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT), NULL, &pool));
  MUST(vkAllocateCommandBuffers(device, INFO(VkCommandBufferAllocateInfo, COMMAND_BUFFER_ALLOCATE_INFO,
      .commandPool = pool, .commandBufferCount = 1), &commands));
}

static void begin(void) {
  MUST(vkBeginCommandBuffer(commands, INFO(VkCommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO, .flags = 0)));
}

static void submit_and_wait(void) {
  VkQueue queue;
  vkGetDeviceQueue(device, 0, 0, &queue);
  MUST(vkEndCommandBuffer(commands));
  MUST(vkQueueSubmit(queue, 1,
      INFO(VkSubmitInfo, SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands), VK_NULL_HANDLE));
  MUST(vkQueueWaitIdle(queue));
}

static void *allocate(VkMemoryRequirements needs, VkDeviceMemory *memory) {
  void *mapped;
  MUST(vkAllocateMemory(device,
      INFO(VkMemoryAllocateInfo, MEMORY_ALLOCATE_INFO, .allocationSize = needs.size), NULL, memory));
  MUST(vkMapMemory(device, *memory, 0, VK_WHOLE_SIZE, 0, &mapped));
  return mapped;
}

static void bind(uint32_t binding, const VkDescriptorBufferInfo *buffer, const VkDescriptorImageInfo *image) {
  vkUpdateDescriptorSets(device, 1, INFO(VkWriteDescriptorSet, WRITE_DESCRIPTOR_SET, .dstSet = set,
      .dstBinding = binding, .descriptorCount = 1, .descriptorType = TYPES[binding], .pBufferInfo = buffer,
      .pImageInfo = image), 0, NULL);
}

/* Binds a new buffer, and returns its bytes. */
static void *gpu_buffer(uint32_t binding, size_t size) {
  VkDescriptorBufferInfo bound = {.range = VK_WHOLE_SIZE};
  VkMemoryRequirements needs;
  VkDeviceMemory memory;
  MUST(vkCreateBuffer(device, INFO(VkBufferCreateInfo, BUFFER_CREATE_INFO, .size = size,
      .usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT), NULL, &bound.buffer));
  vkGetBufferMemoryRequirements(device, bound.buffer, &needs);
  void *bytes = allocate(needs, &memory);
  MUST(vkBindBufferMemory(device, bound.buffer, memory, 0));
  bind(binding, &bound, NULL);
  return bytes;
}

/* Binds a new RGBA32 texture, and returns its first row and the bytes from one row to the next. */
static uint8_t *gpu_texture(uint32_t binding, uint32_t width, uint32_t height, size_t *row_stride) {
  const VkImageSubresourceRange whole = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
  VkDescriptorImageInfo bound = {.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
  VkMemoryRequirements needs;
  VkSubresourceLayout rows;
  VkDeviceMemory memory;
  VkImage image;
  MUST(vkCreateImage(device, INFO(VkImageCreateInfo, IMAGE_CREATE_INFO, .imageType = VK_IMAGE_TYPE_2D,
      .format = VK_FORMAT_R8G8B8A8_UNORM, .extent = {width, height, 1}, .mipLevels = 1, .arrayLayers = 1,
      .samples = VK_SAMPLE_COUNT_1_BIT, .tiling = VK_IMAGE_TILING_LINEAR,
      .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT), NULL, &image));
  vkGetImageMemoryRequirements(device, image, &needs);
  uint8_t *bytes = allocate(needs, &memory);
  MUST(vkBindImageMemory(device, image, memory, 0));
  MUST(vkCreateImageView(device, INFO(VkImageViewCreateInfo, IMAGE_VIEW_CREATE_INFO, .image = image,
      .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = VK_FORMAT_R8G8B8A8_UNORM, .subresourceRange = whole), NULL,
      &bound.imageView));
  bind(binding, NULL, &bound);
  begin();
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0,
      NULL, 1, INFO(VkImageMemoryBarrier, IMAGE_MEMORY_BARRIER, .newLayout = bound.imageLayout, .image = image,
      .subresourceRange = whole));
  submit_and_wait();
  vkGetImageSubresourceLayout(device, image, &(VkImageSubresource){VK_IMAGE_ASPECT_COLOR_BIT, 0, 0}, &rows);
  *row_stride = rows.rowPitch;
  return bytes + rows.offset;
}

/* Runs folder/name.spv once for each of count items. */
static void gpu_run(const char *folder, const char *name, uint32_t count) {
  static uint32_t code[1 << 16];
  char path[4096];
  VkPipelineShaderStageCreateInfo stage = *INFO(VkPipelineShaderStageCreateInfo, PIPELINE_SHADER_STAGE_CREATE_INFO,
      .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = "main");
  VkPipeline pipeline;
  snprintf(path, sizeof path, "%s/%s.spv", folder, name);
  FILE *file = fopen(path, "rb");
  must(file != NULL, path);
  size_t size = fread(code, 1, sizeof code, file);
  fclose(file);
  MUST(vkCreateShaderModule(device,
      INFO(VkShaderModuleCreateInfo, SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = code), NULL, &stage.module));
  MUST(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, INFO(VkComputePipelineCreateInfo,
      COMPUTE_PIPELINE_CREATE_INFO, .stage = stage, .layout = layout), NULL, &pipeline));
  begin();
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, NULL);
  vkCmdDispatch(commands, count, 1, 1);
  submit_and_wait();
}
