module "m" {
  source = "./m"
}
module "m2" {
  source = "./m"
  count  = 2
}
module "m3" {
  source   = "./m"
  for_each = { x = 1 }
}
module "m4" {
  source = "./m"
  lifecycle {
    enabled = true
  }
}
module "m5" {
  source = "./m"
  lifecycle {
    enabled = false
  }
}
output "o" {
  value = [module.m, module.m2, module.m3, module.m4, module.m5]
}
