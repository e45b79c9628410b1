# The site on Render's free plan. That wipes its disk whenever it sleeps, so the players live in an outside PostgreSQL.
services:
  - type: web
    name: rock-paper-scissors
    runtime: docker
    plan: free
    region: oregon # or ohio, virginia, frankfurt, singapore: the nearest to the database. It cannot change later
    healthCheckPath: /livez # /healthz would keep the database from sleeping
    envVars:
      - key: DATABASE_URL # asked for: postgresql://user:password@host/name
        sync: false
      - key: TRUSTED_PROXIES
        value: "1"
      - key: WEB_CONCURRENCY # the plan has 512 MB, and less than a core
        value: "1"
