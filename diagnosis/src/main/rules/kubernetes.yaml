rules:
  - id: kubernetes.evicted-disk
    pattern: 'low on resource: ephemeral-storage|ephemeral local storage usage exceeds|exceeded its local ephemeral storage limit|Usage of EmptyDir volume .* exceeds|node had condition: \[DiskPressure'
    category: disk_full
    priority: 81
    advice:
      free_disk: The pod was evicted for its disk use. Raise its ephemeral-storage request and limit.
    matches:
      - 'The node was low on resource: ephemeral-storage. Container build was using 31Gi.'
    rejects:
      - 'The node was low on resource: memory.'

  - id: kubernetes.evicted-memory
    pattern: 'low on resource: memory|node had condition: \[MemoryPressure'
    category: out_of_memory
    priority: 81
    advice:
      raise_memory: >-
        The node ran short of memory and evicted the pod. Raise the pod's memory request to what it uses.
    matches:
      - 'The node was low on resource: memory. Threshold quantity: 100Mi.'
    rejects:
      - 'The node was low on resource: ephemeral-storage.'

  - id: kubernetes.disrupted
    pattern: 'terminated in response to imminent node shutdown|Preempted (by|in order to admit)|Eviction API: evicting|TerminationByKubelet|DeletionByTaintManager'
    category: host_lost
    priority: 78
    matches:
      - 'Pod was terminated in response to imminent node shutdown.'
    rejects:
      - 'Preemption is not helpful for scheduling.'

  - id: kubernetes.deadline
    pattern: 'was active (on the node )?longer than (the )?specified deadline'
    category: timeout
    priority: 76
    matches:
      - 'Job was active longer than specified deadline'
    rejects:
      - 'activeDeadlineSeconds: 3600'

  - id: kubernetes.wait
    pattern: 'timed out waiting for (the condition|pod to start)|exceeded its progress deadline|(UPGRADE|INSTALLATION) FAILED: .*context deadline exceeded'
    category: timeout
    priority: 49
    matches:
      - 'error: timed out waiting for the condition on deployments/web'
    rejects:
      - 'Waiting for deployment "web" rollout to finish'

  - id: kubernetes.unschedulable
    pattern: '0/\d+ nodes are available: .*(Insufficient|Too many pods)|is forbidden: exceeded quota'
    category: resource_limit
    priority: 60
    advice:
      lower_requests: 'Lower the pod''s requests, or give the cluster or the namespace more room.'
    matches:
      - '0/3 nodes are available: 3 Insufficient cpu.'
    rejects:
      - '3/3 nodes are available'

  - id: kubernetes.forbidden
    pattern: 'Error from server \(Forbidden\)|You must be logged in to the server|is forbidden: User "'
    category: permission_denied
    matches:
      - 'Error from server (Forbidden): pods is forbidden: User "ci" cannot list resource "pods"'
    rejects:
      - 'Error from server (NotFound): pods "web" not found'

  - id: kubernetes.unreachable
    pattern: '^Unable to connect to the server: |The connection to the server \S+ was refused|Kubernetes cluster unreachable'
    category: network_error
    matches:
      - 'Unable to connect to the server: dial tcp 10.0.0.1:443: i/o timeout'
    rejects:
      - 'Kubernetes control plane is running at https://10.0.0.1'

  - id: kubernetes.image
    pattern: '\b(ErrImagePull|ImagePullBackOff)\b|can''t get a valid version for repositories|found in Chart\.yaml, but missing in charts|Chart\.lock\) is out of sync'
    category: dependency_error
    priority: 46
    blame: unknown
    matches:
      - 'Waiting: ImagePullBackOff'
      - 'Error: can''t get a valid version for repositories postgresql.'
    rejects:
      - 'imagePullPolicy: Always'

  - id: kubernetes.manifest
    pattern: 'error validating (data|".*"): |no matches for kind "|^Error: (UPGRADE FAILED|INSTALLATION FAILED|template|YAML parse error)|^Error from server \((Invalid|BadRequest|NotFound)\)'
    category: configure_error
    priority: 48
    blame: code
    matches:
      - 'error: error validating "web.yaml": error validating data: unknown field "replica"'
    rejects:
      - 'Warning: policy/v1beta1 PodDisruptionBudget is deprecated'
