module "network" {
  source     = "./network"
  cidr_block = "10.0.0.0/16"
  zones      = ["eu-west-1a", "eu-west-1b"]
}

module "firewall" {
  source = "./firewall"
  vpc_id = module.network.vpc_id
}

output "vpc_id" {
  value = module.network.vpc_id
}

output "subnet_blocks" {
  value = module.network.subnet_blocks
}
