# NVIDIA's compilers and runtime.
rules:
  - id: cuda.killed
    pattern: '''(?P<process>[\w+]+)'' died due to signal 9\b'
    category: out_of_memory
    priority: 73
    death: sigkill
    matches:
      - 'nvcc error   : ''cicc'' died due to signal 9 (Kill signal)'
    rejects:
      - 'nvcc error   : ''cicc'' died due to signal 11 (Invalid memory reference)'

  - id: cuda.crashed
    pattern: '''(?P<process>[\w+]+)'' died (due to signal (4|6|7|8|11)\b|with status 0xC0)|Internal Compiler Error \(codegen\)'
    category: compiler_crash
    death: crash
    matches:
      - 'nvcc error   : ''ptxas'' died due to signal 11 (Invalid memory reference)'
    rejects:
      - 'nvcc error   : ''ptxas'' died due to signal 9 (Kill signal)'

  - id: cuda.nvlink
    pattern: 'nvlink (error|fatal) +: |ptxas fatal +: Unresolved extern function'
    category: link_error
    priority: 51
    matches:
      - 'nvlink error   : Undefined reference to ''_Z4stepv'' in ''main.o'''
      - 'ptxas fatal   : Unresolved extern function ''_Z1fv'''
    rejects:
      - 'nvlink warning : Stack size for entry function ''k'' cannot be statically determined'

  - id: cuda.toolkit
    pattern: 'nvcc fatal +: |unsupported (GNU|clang|Microsoft Visual Studio) version|The detected CUDA version .* mismatches|CUDA_HOME environment variable is not set|CUDA driver version is insufficient|no kernel image is available for execution|Found no NVIDIA driver|Driver/library version mismatch'
    category: configure_error
    priority: 52
    advice:
      match_toolkit: Use a CUDA toolkit that supports this GPU architecture, host compiler and driver.
    matches:
      - 'nvcc fatal   : Unsupported gpu architecture ''compute_90'''
    rejects:
      - 'nvcc warning : The ''compute_35'' architecture is deprecated'

  - id: cuda.error
    pattern: '^{{file}}\(\d+\): (catastrophic )?error( #[\w-]+)?: |^ptxas (.*; )?(error|fatal) +: '
    category: compile_error
    matches:
      - 'kernel.cu(41): error: identifier "half2" is undefined'
    rejects:
      - 'kernel.cu(41): warning #177-D: variable "n" was declared but never referenced'

  - id: cuda.device-memory
    pattern: '(CUDA|HIP)( error:)? out of memory|CUDA_ERROR_OUT_OF_MEMORY|cudaErrorMemoryAllocation|CUBLAS_STATUS_ALLOC_FAILED|OOM when allocating tensor'
    unless: '{{mention}}'
    category: out_of_memory
    priority: 81
    blame: code
    advice:
      lower_gpu_memory: The GPU's memory ran out, not the host's. Use smaller batches, or give the job a GPU to itself.
    matches:
      - 'torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB'
    rejects:
      - 'WARNING: CUDA out of memory, retrying with a smaller batch'

  - id: cuda.device-fault
    pattern: 'uncorrectable (ECC|NVLink) error|ECC_UNCORRECTABLE|cudaErrorECCUncorrectable|GPU has fallen off the bus|GPU is lost|Unable to determine the device handle for GPU|HW Exception by GPU|Xid \d+.*(ECC|fallen off)|NVML_ERROR_GPU_IS_LOST|CUDA_ERROR_HARDWARE_STACK_ERROR|GPU Hang$|GPU requires reset'
    category: hardware_fault
    matches:
      - 'RuntimeError: CUDA error: uncorrectable ECC error encountered'
      - 'HW Exception by GPU node-1 reason :GPU Hang'
      - 'NVIDIA-SMI has failed: GPU requires reset'
    rejects:
      - 'Volatile Uncorr. ECC: 0'

  - id: cuda.bad-access
    pattern: 'CUDA error: (an illegal (memory access|instruction)|device-side assert|unspecified launch failure|misaligned address)|^Memory access fault by GPU'
    category: process_crash
    priority: 55
    death: crash
    matches:
      - 'RuntimeError: CUDA error: an illegal memory access was encountered'
      - 'Memory access fault by GPU node-1 on address 0x7f00. Reason: Page not present'
    rejects:
      - 'RuntimeError: CUDA error: invalid device ordinal'
