# Makes compose.yaml's Redis a cluster: three primaries, each with two replicas. In this folder:
#
#     docker compose -f compose.yaml -f compose.cluster.yaml up --build --wait
#
# Moves wait for a replica, so it takes nine nodes to play on through the loss of any one. It does
# not outlive the machine: for that, give each of three machines one node of each shard.

x-node: &node
  extends: { file: compose.yaml, service: redis }
  # A dead primary is replaced within seconds, and the other primaries' rooms play on meanwhile.
  command: >-
    redis-server
    --cluster-enabled yes
    --cluster-node-timeout 3000
    --cluster-require-full-coverage no
    --appendonly yes
    --appendfsync always
    --maxmemory ${REDIS_MEMORY:-512mb}
    --maxmemory-policy noeviction

x-app: &app
  environment:
    ROSHAMBO_REDIS: redis://redis,redis2,redis3
  depends_on:
    form-cluster: { condition: service_completed_successfully }

services:
  app1: *app
  app2: *app

  # Nodes know each other by address, so the addresses must outlast a restart.
  redis:
    <<: *node
    networks: { back: { ipv4_address: 172.29.81.11 } }
    volumes: ["node1:/data"]
  redis2:
    <<: *node
    networks: { back: { ipv4_address: 172.29.81.12 } }
    volumes: ["node2:/data"]
  redis3:
    <<: *node
    networks: { back: { ipv4_address: 172.29.81.13 } }
    volumes: ["node3:/data"]
  redis4:
    <<: *node
    networks: { back: { ipv4_address: 172.29.81.14 } }
    volumes: ["node4:/data"]
  redis5:
    <<: *node
    networks: { back: { ipv4_address: 172.29.81.15 } }
    volumes: ["node5:/data"]
  redis6:
    <<: *node
    networks: { back: { ipv4_address: 172.29.81.16 } }
    volumes: ["node6:/data"]
  redis7:
    <<: *node
    networks: { back: { ipv4_address: 172.29.81.17 } }
    volumes: ["node7:/data"]
  redis8:
    <<: *node
    networks: { back: { ipv4_address: 172.29.81.18 } }
    volumes: ["node8:/data"]
  redis9:
    <<: *node
    networks: { back: { ipv4_address: 172.29.81.19 } }
    volumes: ["node9:/data"]

  form-cluster:
    image: redis:8-alpine
    entrypoint: [sh, /form-cluster.sh]
    command:
      - 172.29.81.11:6379
      - 172.29.81.12:6379
      - 172.29.81.13:6379
      - 172.29.81.14:6379
      - 172.29.81.15:6379
      - 172.29.81.16:6379
      - 172.29.81.17:6379
      - 172.29.81.18:6379
      - 172.29.81.19:6379
    volumes: ["./form-cluster.sh:/form-cluster.sh:ro"]
    networks: [back]
    depends_on:
      redis: &ready { condition: service_healthy }
      redis2: *ready
      redis3: *ready
      redis4: *ready
      redis5: *ready
      redis6: *ready
      redis7: *ready
      redis8: *ready
      redis9: *ready

networks:
  back:
    ipam:
      config:
        - subnet: 172.29.81.0/24
          ip_range: 172.29.81.128/25 # For everything but the nodes.

volumes:
  node1:
  node2:
  node3:
  node4:
  node5:
  node6:
  node7:
  node8:
  node9:
