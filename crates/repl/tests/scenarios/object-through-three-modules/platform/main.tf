module "net" {
  source = "./net"
}

output "network" {
  value = { id = module.net.id, gateway = module.net.gateway, name = "core" }
}
