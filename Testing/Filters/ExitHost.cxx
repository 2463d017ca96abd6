// Usage: voxelcut_exit_host MODULE CPU|CUDA
#include <dlfcn.h>

#include <iostream>
#include <thread>

int main(int argc, char** argv)
{
  void* module = argc == 3 ? dlopen(argv[1], RTLD_NOW | RTLD_LOCAL) : nullptr;
  if (module == nullptr)
  {
    std::cerr << (argc == 3 ? dlerror() : "Give a module and a back end.") << "\n";
    return 1;
  }
  const auto run = reinterpret_cast<int (*)(const char*)>(dlsym(module, "ContourAndKeep"));
  int status = 1;
  std::thread([&] { status = run(argv[2]); }).join();
  return status;
}
